//go:build !linux && !darwin

package owned

import "errors"

func exchange(_, _ string) error { return errors.ErrUnsupported }
