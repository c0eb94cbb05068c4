// Package judgecmd makes an audit.Judge of a program.
package judgecmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/skillpack/skillpack/audit"
	"github.com/skillpack/skillpack/internal/process"
	"github.com/skillpack/skillpack/internal/report"
)

// A Program reads a prompt on its standard input and writes the reply to its standard output.
type Program struct {
	Title string
	Args  []string
	Env   []string // added to the user's
	// Isolated programs start in an empty folder, not in the working directory.
	Isolated bool
}

// Claude is the user's own Claude Code, signed in as usual, with nothing to act with.
func Claude() Program {
	return Program{
		Title: "Claude Code", Isolated: true,
		Args: []string{
			"claude", "--print", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands",
			"--setting-sources", "user", "--settings", `{"disableAllHooks":true,"permissions":{"deny":["Read"]}}`,
			"--no-session-persistence", "--no-chrome", "--output-format", "text",
			"--system-prompt", "You check agent skills for their users, and reply in JSON.",
		},
		// Otherwise "@path" in a skill's text attaches that file of the user's to the request.
		Env: []string{"CLAUDE_CODE_DISABLE_ATTACHMENTS=1"},
	}
}

// Shell is a command line of the user's.
func Shell(line string) Program {
	if runtime.GOOS == "windows" {
		return Program{Title: "your judge command", Args: []string{"cmd", "/C", line}}
	}
	return Program{Title: "your judge command", Args: []string{"sh", "-c", line}}
}

// Judge returns a judge that says on notices what it is about to send, and waits up to timeout for each reply.
func (p Program) Judge(timeout time.Duration, notices io.Writer) audit.Judge {
	var printing sync.Mutex
	return func(ctx context.Context, q audit.Question) (string, error) {
		printing.Lock()
		_, _ = fmt.Fprintln(notices, report.Escape(fmt.Sprintf("Sending %s (part %d of %d, %s, secrets redacted) to %s: %s",
			q.Entry, q.Part, q.Parts, report.Plural(len(q.Prompt), "byte"), p.Title, report.Some(q.Files, 5))))
		printing.Unlock()
		ctx, stop := context.WithTimeout(ctx, timeout)
		defer stop()
		reply, err := p.ask(ctx, q.Prompt)
		if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return "", fmt.Errorf("no answer within %s; --judge-timeout allows longer", timeout)
		}
		return reply, err
	}
}

func (p Program) ask(ctx context.Context, prompt string) (string, error) {
	cmd := exec.CommandContext(ctx, p.Args[0], p.Args[1:]...)
	if p.Isolated {
		empty, err := os.MkdirTemp("", "skillpack-judge-")
		if err != nil {
			return "", err
		}
		defer func() { _ = os.RemoveAll(empty) }()
		cmd.Dir = empty
	}
	var reply, complaints process.Output
	cmd.Env = append(cmd.Environ(), p.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(prompt), &reply, &complaints
	if err := process.Run(cmd); err != nil {
		if said := strings.TrimSpace(complaints.String() + "\n" + reply.String()); said != "" {
			first, _, _ := strings.Cut(said, "\n")
			return "", fmt.Errorf("%w: %.300s", err, first)
		}
		return "", err
	}
	return reply.String(), nil
}
