package scan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

func parseGosec(output []byte, r *reading) error {
	var report struct {
		Errors map[string][]struct {
			Line  int
			Error string
		} `json:"Golang errors"`
		Issues []struct {
			Severity, Details, File, Line string
			Rule                          string `json:"rule_id"`
			CWE                           struct{ ID string }
		}
		Stats struct{ Files int }
	}
	if err := document(output, "Stats", &report); err != nil {
		return err
	}
	for _, i := range report.Issues {
		r.add(Candidate{Rule: i.Rule, Message: i.Details, File: i.File, Line: number(i.Line), Severity: i.Severity, CWE: cwesIn("CWE-" + i.CWE.ID)})
	}
	for _, file := range slices.Sorted(maps.Keys(report.Errors)) {
		for _, e := range report.Errors[file] {
			if e.Line > 0 {
				e.Error = fmt.Sprintf("%s:%d: %s", file, e.Line, e.Error)
			}
			r.gap("does not compile: %s", e.Error)
		}
	}
	if report.Stats.Files == 0 {
		r.fail("it read no file")
	}
	return nil
}

type vulnFrame struct {
	Module, Version, Package, Function string
	Position                           struct {
		Filename string
		Line     int
	}
}

type vulnFinding struct {
	OSV   string
	Fixed string      `json:"fixed_version"`
	Trace []vulnFrame // from the vulnerable symbol out to its caller in the reviewed code
}

// reach ranks how closely the code touches the vulnerability.
func (f vulnFinding) reach() int {
	switch {
	case f.Trace[0].Function != "":
		return 2
	case f.Trace[0].Package != "":
		return 1
	default:
		return 0
	}
}

func parseGovulncheck(output []byte, r *reading) error {
	var findings []vulnFinding
	summaries, closest, loaded := map[string]string{}, map[string]int{}, false
	err := stream(output, func(m struct {
		Config struct {
			Modified string `json:"db_last_modified"`
		}
		SBOM, Progress *struct{}
		OSV            struct{ ID, Summary string }
		Finding        vulnFinding
	}) {
		loaded, summaries[m.OSV.ID] = loaded || m.SBOM != nil || m.Progress != nil, m.OSV.Summary
		if day, _, ok := strings.Cut(m.Config.Modified, "T"); ok {
			// It takes an empty folder for a database with no advisory, and with no date.
			r.notes, r.noDatabase = append(r.notes, "its database is of "+day), day == "0001-01-01"
		}
		if f := m.Finding; len(f.Trace) > 0 {
			findings, closest[f.OSV] = append(findings, f), max(closest[f.OSV], f.reach())
		}
	})
	if err == nil && !loaded {
		return errors.New("it loaded no package")
	}
	// Each vulnerability is reported for its module, then its package, then each call: keep the closest.
	for _, f := range findings {
		if f.reach() < closest[f.OSV] {
			continue
		}
		flaw, caller := f.Trace[0], f.Trace[len(f.Trace)-1].Position
		how := []string{"required but not imported", "imported but not called", "reaches " + flaw.Package + "." + flaw.Function}[f.reach()]
		r.add(Candidate{
			Rule: f.OSV, Message: advisory(flaw.Module, flaw.Version, f.Fixed, how+": "+summaries[f.OSV]),
			File: cmp.Or(caller.Filename, "go.mod"), Line: caller.Line, Severity: []string{"low", "low", "high"}[f.reach()],
		})
	}
	return err
}

func parseStaticcheck(output []byte, r *reading) error {
	return stream(output, func(p struct {
		Code, Message string
		Location      struct {
			File string
			Line int
		}
	}) {
		if p.Code == "compile" || p.Code == "config" || p.Code == "" {
			r.fail("does not compile: %s", p.Message)
			return
		}
		r.add(Candidate{Rule: p.Code, Message: p.Message, File: p.Location.File, Line: p.Location.Line})
	})
}

// parseGoVet reads objects of packages, of analyzers, of either diagnostics or one error.
func parseGoVet(output []byte, r *reading) error {
	return stream(output, func(packages map[string]map[string]any) {
		for name, analyzers := range packages {
			for analyzer, outcome := range analyzers {
				diagnostics, ok := outcome.([]any)
				if !ok {
					r.gap("%s: %s: %v", name, analyzer, outcome)
				}
				for _, d := range diagnostics {
					fields, _ := d.(map[string]any)
					c := position(fmt.Sprintf("%v: %v", fields["posn"], strings.ReplaceAll(fmt.Sprint(fields["message"]), "\n", " ")))
					c.Rule = analyzer
					r.add(c)
				}
			}
		}
	})
}

func parseGolangci(output []byte, r *reading) error {
	var report struct {
		Issues []struct {
			FromLinter, Text, Severity string
			Pos                        struct {
				Filename string
				Line     int
			}
		}
		Report struct{ Error string }
	}
	if err := document(output, "Issues", &report); err != nil {
		return err
	}
	for _, i := range report.Issues {
		if i.FromLinter == "typecheck" { // One such issue stops every other linter.
			r.fail("does not compile: %s", strings.TrimPrefix(i.Text, ": "))
			continue
		}
		r.add(Candidate{Rule: i.FromLinter, Message: i.Text, File: i.Pos.Filename, Line: i.Pos.Line, Severity: i.Severity})
	}
	if report.Report.Error != "" {
		r.fail("%s", report.Report.Error)
	}
	return nil
}

func parseGoList(output []byte, r *reading) error {
	type module struct {
		Path, Version, Deprecated string
		Retracted                 []string
		Replace                   *module
		Error                     *struct{ Err string }
	}
	modules := 0
	err := stream(output, func(m module) {
		if m.Path != "" {
			modules++
		}
		add := func(rule, what string) {
			r.add(Candidate{Rule: rule, Message: m.Path + " " + m.Version + " " + what, File: "go.mod", Severity: "low"})
		}
		if m.Error != nil {
			r.gap("%s: %s", m.Path, m.Error.Err)
		}
		if m.Replace != nil && m.Replace.Version != "" && m.Replace.Path != m.Path {
			add("replaced", "is replaced by "+m.Replace.Path+" "+m.Replace.Version)
		}
		if len(m.Retracted) > 0 {
			add("retracted", "is retracted: "+strings.Join(m.Retracted, "; "))
		}
		if m.Deprecated != "" {
			add("deprecated", "is deprecated: "+m.Deprecated)
		}
	})
	if err == nil && modules == 0 {
		return errors.New("it lists no module")
	}
	return err
}

// parseGoTest finds the race detector's reports. Each is placed at the first frame that is not in the toolchain or a dependency.
func parseGoTest(output []byte, r *reading) error {
	const cweRace = 362
	racing, raced, ranTests := map[string]bool{}, map[string]bool{}, false
	var function string
	err := stream(output, func(e struct{ Action, Package, ImportPath, Test, Output string }) {
		line := strings.TrimSpace(e.Output)
		frame, _, isFrame := strings.Cut(line, " +0x")
		ranTests = ranTests || e.Test != ""
		switch {
		case line == "WARNING: DATA RACE":
			racing[e.Package], raced[e.Package] = true, true
		case racing[e.Package] && isFrame && strings.Contains(frame, sandboxMark):
			c := position(frame)
			r.add(Candidate{Rule: "data-race", Message: "data race in " + function, File: c.File, Line: c.Line, Severity: "medium", CWE: []int{cweRace}})
			racing[e.Package] = false
		case e.Action == "fail" && e.Test == "" && (racing[e.Package] || !raced[e.Package]):
			r.gap("the tests of %s do not build or do not pass", e.Package)
		}
		function = line
	})
	if !ranTests {
		r.fail("no test ran")
	}
	return err
}
