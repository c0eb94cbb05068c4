//go:build !linux

package hosttest

import "errors"

func isolateThread() error { return errors.ErrUnsupported }
