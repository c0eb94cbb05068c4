package auth

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"strconv"
	"time"
)

const linkLifetime = 30 * 24 * time.Hour

// Links makes and checks the links through which customers see invoices.
type Links struct {
	key []byte
}

// NewLinks returns Links that sign with key.
func NewLinks(key string) Links {
	return Links{key: []byte(key)}
}

// Path returns the path and query of a link to an invoice.
func (l Links) Path(invoiceID int64) string {
	expires := time.Now().Add(linkLifetime).Unix()
	query := url.Values{
		"expires":   {strconv.FormatInt(expires, 10)},
		"signature": {l.sign(invoiceID, expires)},
	}
	return fmt.Sprintf("/shared/%d?%s", invoiceID, query.Encode())
}

// Valid reports whether query belongs to a current link to the invoice.
func (l Links) Valid(invoiceID int64, query url.Values) bool {
	expires, err := strconv.ParseInt(query.Get("expires"), 10, 64)
	if err != nil || time.Now().Unix() > expires {
		return false
	}
	return hmac.Equal([]byte(query.Get("signature")), []byte(l.sign(invoiceID, expires)))
}

func (l Links) sign(invoiceID, expires int64) string {
	message := []byte("invoice-link/v1/")
	message = strconv.AppendInt(message, invoiceID, 10)
	message = strconv.AppendInt(message, expires, 10)
	mac := hmac.New(sha256.New, l.key)
	mac.Write(message)
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
