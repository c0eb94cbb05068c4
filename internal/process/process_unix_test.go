//go:build unix

package process

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/skillpack/skillpack/internal/testenv"
)

func TestChildrenEndWithTheCommand(t *testing.T) {
	testenv.Need(t, "sh")
	testenv.Need(t, "sleep")
	for script, fails := range map[string]bool{"sleep 600 &": false, "sleep 600 & wait": true} {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		limit := time.Minute
		if fails {
			limit = 200 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		cmd := exec.CommandContext(ctx, "sh", "-c", script)
		cmd.Stdout = w
		if err := Run(cmd); (err != nil) != fails {
			t.Errorf("%s: got %v", script, err)
		}
		cancel()
		_ = w.Close()
		// The pipe reaches its end only once no process holds it.
		_ = r.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(r); err != nil {
			t.Errorf("%s: the child lives on: %v", script, err)
		}
	}
}

func TestOutputKeepsBothEnds(t *testing.T) {
	var out Output
	_, _ = io.WriteString(&out, "first"+strings.Repeat("-", 1<<20)+"last")
	if got := out.String(); !strings.HasPrefix(got, "first") || !strings.HasSuffix(got, "last") || len(got) > 3*maxKept {
		t.Errorf("kept %d bytes, or lost an end", len(got))
	}
}
