//go:build !unix

package process

import "os/exec"

// isolate does nothing: without process groups, a time-out ends only the command itself.
func isolate(*exec.Cmd) func() { return func() {} }
