package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// untilInterrupt returns a context that an interrupt ends, in place of the process, so that the command can clean up.
func untilInterrupt(cmd *cobra.Command, more ...os.Signal) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), append(more, os.Interrupt, syscall.SIGTERM)...)
}

// untilFirstInterrupt lets the first interrupt remove clones and end judges. The second ends the process.
func untilFirstInterrupt(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, stop := untilInterrupt(cmd)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
