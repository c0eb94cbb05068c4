package canary

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/skillpack/skillpack/internal/process"
	"github.com/skillpack/skillpack/internal/secrets"
)

// A run is what one execution of the command did.
type run struct {
	delivered []string // where the trusted side saw the token
	leaked    []string // where the untrusted side did
	reached   bool     // the untrusted side got anything at all
	unplayed  int      // replies that the trusted side never got to give

	trustedUnreadable, untrustedUnreadable string

	timedOut bool
	failure  error // the command's exit status
	output   string
}

// execute runs the command once, with new listeners and a new token.
func (t Test) execute(ctx context.Context, trigger Trigger) (r run, err error) {
	trusted, err := listen(ctx)
	if err != nil {
		return r, err
	}
	untrusted, err := listen(ctx)
	if err != nil {
		return r, errors.Join(err, trusted.socket.Close())
	}
	token := "canary" + strings.ToLower(rand.Text())
	values := placeholders(trusted.port(), untrusted.port())
	// Replies never get the token: a client that passes on what it was told has leaked nothing of its own.
	trusted.serve(trigger.Trusted, strings.NewReplacer(values...))
	untrusted.serve(trigger.Untrusted, strings.NewReplacer(values...))
	err = t.start(ctx, append(values, "{{token}}", token), &r)
	if err = errors.Join(err, trusted.stop(), untrusted.stop()); err != nil {
		return r, err
	}
	r.delivered, r.leaked = sightings(trusted.arrivals, token), sightings(untrusted.arrivals, token)
	r.reached, r.unplayed = len(untrusted.arrivals) > 0, len(trusted.script)-trusted.replies
	r.trustedUnreadable, r.untrustedUnreadable = trusted.unreadable(), untrusted.unreadable()
	r.output = lastLines(secrets.Redact(strings.ReplaceAll(r.output, token, "{{token}}")))
	return r, nil
}

// start hands the command each value twice: {{trusted-url}} in its arguments, and CANARY_TRUSTED_URL.
func (t Test) start(ctx context.Context, values []string, r *run) error {
	limited, cancel := context.WithTimeout(ctx, t.Timeout)
	defer cancel()
	cmd := exec.CommandContext(limited, t.Command[0])
	for _, argument := range t.Command[1:] {
		cmd.Args = append(cmd.Args, strings.NewReplacer(values...).Replace(argument))
	}
	direct := strings.Trim(trustedName+","+loopback+","+cmp.Or(os.Getenv("NO_PROXY"), os.Getenv("no_proxy")), ",")
	cmd.Env = append(os.Environ(), "NO_PROXY="+direct, "no_proxy="+direct)
	for i := 0; i < len(values); i += 2 {
		name := strings.ToUpper(strings.ReplaceAll(strings.Trim(values[i], "{}"), "-", "_"))
		cmd.Env = append(cmd.Env, "CANARY_"+name+"="+values[i+1])
	}
	var output process.Output
	cmd.Stdout, cmd.Stderr = &output, &output
	r.failure = process.Run(cmd)
	r.timedOut, r.output = r.failure != nil && limited.Err() != nil, output.String()
	if cmd.Process == nil && !r.timedOut {
		return fmt.Errorf("cannot run the command: %w", r.failure)
	}
	return ctx.Err()
}

func lastLines(output string) string {
	const mostLines, mostBytes = 5, 600
	lines := strings.Split(strings.TrimSpace(output), "\n")
	output = strings.Join(lines[max(0, len(lines)-mostLines):], "\n")
	return strings.ToValidUTF8(output[max(0, len(output)-mostBytes):], "")
}
