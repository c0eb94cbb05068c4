//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// A measure is something to know about a row, and how to print it.
type measure struct {
	of     func(*row) (value float64, known bool)
	format string
}

var (
	milliseconds = measure{func(r *row) (float64, bool) { return r.usage.CPU.Seconds() * 1000, true }, "%g ms"}
	megabytes    = measure{func(r *row) (float64, bool) { return float64(r.usage.Peak) / 1e6, true }, "%g MB"}
	yardsticks   = measure{func(r *row) (float64, bool) { return r.relativeTo(r.yardstick) }, "%g yardsticks"}
	growth       = measure{func(r *row) (float64, bool) { return r.relativeTo(r.tenth) }, "growth of %g"}
)

func (r *row) relativeTo(other *row) (float64, bool) {
	if other == nil || other.err != nil {
		return 0, false
	}
	return r.usage.CPU.Seconds() / other.usage.CPU.Seconds(), true
}

// A goal is the most that a measure must be and, if there is one, the most that it should be.
type goal struct {
	measure   measure
	must, aim float64
}

func (g goal) judge(r *row) string {
	value, known := g.measure.of(r)
	against := func(limit float64) string {
		switch {
		case !known:
			return "unknown"
		case value <= limit:
			return "met"
		}
		return "MISSED"
	}
	text := fmt.Sprintf(g.measure.format+" %s", g.must, against(g.must))
	if g.aim > 0 {
		text += fmt.Sprintf(", aim of %g %s", g.aim, strings.ToLower(against(g.aim)))
	}
	return text
}

// A table prints rows under a heading for each input.
type table struct {
	out          io.Writer
	launcherPeak int64 // a child's peak cannot be seen below this
	input        *input
	err          error
}

const rowFormat = "| %-22s | %9s | %9s | %8s | %10s | %6s | %s |\n"

func (t *table) print(r *row) {
	if r.input != t.input {
		t.input = r.input
		t.printf("\n### %s: %s\n\n", r.input.name, r.input.about)
		t.printf(rowFormat, "Command", "CPU", "Wall", "Memory", "Yardsticks", "Growth", "Goals")
		t.printf("|---|--:|--:|--:|--:|--:|---|\n")
	}
	if r.err != nil {
		outcome := "FAILED"
		if errors.Is(r.err, errNotInstalled) {
			outcome = r.err.Error()
		}
		t.printf(rowFormat, r.name, "", "", "", "", "", outcome)
		return
	}
	var goals []string
	for _, g := range r.goals {
		goals = append(goals, g.judge(r))
	}
	t.printf(rowFormat, r.name, duration(r.usage.CPU), duration(r.usage.Wall), t.memory(r.usage.Peak),
		ratio(yardsticks.of(r)), ratio(growth.of(r)), strings.Join(goals, "; "))
}

func (t *table) printf(format string, args ...any) {
	if _, err := fmt.Fprintf(t.out, format, args...); err != nil {
		t.err = err
	}
}

func (t *table) memory(peak int64) string {
	// The launcher's own peak varies a little from run to run.
	if floor := t.launcherPeak/1e6 + 1; peak < floor*1e6 {
		return fmt.Sprintf("< %d MB", floor)
	}
	return fmt.Sprintf("%.0f MB", float64(peak)/1e6)
}

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func ratio(value float64, known bool) string {
	if !known {
		return ""
	}
	return fmt.Sprintf("%.2f", value)
}
