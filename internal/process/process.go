// Package process runs a command so that nothing it starts outlives it.
package process

import (
	"errors"
	"os/exec"
	"time"
)

// Run runs cmd, which must come from exec.CommandContext, and ends its children when it exits or its context ends.
func Run(cmd *exec.Cmd) error {
	cmd.WaitDelay = time.Second
	endGroup := isolate(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	defer endGroup()
	// ErrWaitDelay means that the command passed, and only a child that it left behind held the pipe.
	if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

// maxKept is how much an Output keeps of each end of a stream.
const maxKept = 64 << 10

// An Output keeps the start and the end of a stream, which is where tools put their verdicts.
type Output struct {
	head, tail []byte
}

func (o *Output) Write(p []byte) (int, error) {
	room := min(len(p), maxKept-len(o.head))
	o.head = append(o.head, p[:room]...)
	o.tail = append(o.tail, p[room:]...)
	if len(o.tail) > 2*maxKept {
		o.tail = append(o.tail[:0], o.tail[len(o.tail)-maxKept:]...)
	}
	return len(p), nil
}

func (o *Output) String() string { return string(o.head) + string(o.tail) }
