//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// isolate gives cmd a process group of its own, and returns the function that ends the group.
func isolate(cmd *exec.Cmd) func() {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() { _ = cmd.Cancel() } // The group is usually empty by then.
}
