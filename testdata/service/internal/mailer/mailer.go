// Package mailer leaves messages for the host's mail agent.
package mailer

import (
	"crypto/rand"
	"fmt"
	"net/mail"
	"os"
	"path/filepath"
)

// Outbox is the folder that the mail agent empties.
type Outbox struct {
	dir string
}

// Open prepares the folder.
func Open(dir string) (Outbox, error) {
	return Outbox{dir: dir}, os.MkdirAll(dir, 0o700)
}

// Invitation asks someone to join an organisation.
func (o Outbox) Invitation(to, link string) error {
	return o.send(to, "You are invited to Tally", "Choose a password within three days:\r\n\r\n"+link)
}

// Reset lets a member choose a new password.
func (o Outbox) Reset(to, link string) error {
	return o.send(to, "Your Tally password", "Choose a new password within half an hour:\r\n\r\n"+link)
}

func (o Outbox) send(to, subject, body string) error {
	recipient := mail.Address{Address: to}
	message := fmt.Sprintf("To: %s\r\nSubject: %s\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n%s\r\n",
		recipient.String(), subject, body)
	path := filepath.Join(o.dir, rand.Text())
	if err := os.WriteFile(path, []byte(message), 0o600); err != nil {
		return err
	}
	return os.Rename(path, path+".eml")
}
