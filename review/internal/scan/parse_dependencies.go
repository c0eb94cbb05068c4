package scan

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

func advisory(name, version, fixed, summary string) string {
	if fixed != "" {
		version += " (fixed in " + fixed + ")"
	}
	return fmt.Sprintf("%s %s: %s", name, version, summary)
}

func parseTrivy(output []byte, r *reading) error {
	var report struct {
		Results []struct {
			Target          string
			Vulnerabilities []struct {
				VulnerabilityID, PkgName, InstalledVersion, FixedVersion, Title, Severity string
				CweIDs                                                                    []string
			}
			Misconfigurations []struct {
				ID, Title, Severity, Status string
				CauseMetadata               struct{ StartLine int }
			}
			Secrets []struct {
				RuleID    string
				StartLine int
			}
		}
	}
	if err := document(output, "SchemaVersion", &report); err != nil {
		return err
	}
	for _, result := range report.Results {
		for _, v := range result.Vulnerabilities {
			r.add(Candidate{
				Rule: v.VulnerabilityID, Message: advisory(v.PkgName, v.InstalledVersion, v.FixedVersion, v.Title),
				File: result.Target, Severity: v.Severity, CWE: cwesIn(v.CweIDs...),
			})
		}
		for _, m := range result.Misconfigurations {
			if m.Status != "PASS" {
				r.add(Candidate{Rule: m.ID, Message: m.Title, File: result.Target, Line: m.CauseMetadata.StartLine, Severity: m.Severity})
			}
		}
		for _, s := range result.Secrets {
			r.add(leak(s.RuleID, result.Target, s.StartLine, ""))
		}
	}
	if len(report.Results) == 0 {
		r.notes = append(r.notes, "it found no file of a kind that it reads")
	}
	return nil
}

func parseOSV(output []byte, r *reading) error {
	var report struct {
		Results []struct {
			Source   struct{ Path string }
			Packages []struct {
				Package         struct{ Name, Version string }
				Vulnerabilities []struct {
					ID, Summary string
					Specific    struct {
						Severity any
						CWEs     []string `json:"cwe_ids"`
					} `json:"database_specific"`
				}
			}
		}
	}
	if err := document(output, "results", &report); err != nil {
		return err
	}
	for _, result := range report.Results {
		for _, p := range result.Packages {
			for _, v := range p.Vulnerabilities {
				r.add(Candidate{
					Rule: v.ID, Message: advisory(p.Package.Name, p.Package.Version, "", v.Summary),
					File: result.Source.Path, Severity: fmt.Sprint(v.Specific.Severity), CWE: cwesIn(v.Specific.CWEs...),
				})
			}
		}
	}
	return nil
}

func parseCargoAudit(output []byte, r *reading) error {
	type problem struct {
		Kind     string
		Advisory struct{ ID, Title string }
		Package  struct{ Name, Version string }
		Versions struct{ Patched []string }
	}
	var report struct {
		Database *struct {
			Advisories int `json:"advisory-count"`
		}
		Vulnerabilities struct{ List []problem }
		Warnings        map[string][]problem
	}
	if err := document(output, "vulnerabilities", &report); err != nil {
		return err
	}
	add := func(problems []problem, severity string) {
		for _, p := range problems {
			message := advisory(p.Package.Name, p.Package.Version, strings.Join(p.Versions.Patched, ", "), cmp.Or(p.Advisory.Title, p.Kind))
			r.add(Candidate{Rule: cmp.Or(p.Advisory.ID, p.Kind), Message: message, File: "Cargo.lock", Severity: severity})
		}
	}
	add(report.Vulnerabilities.List, "")
	for _, warnings := range report.Warnings {
		add(warnings, "low")
	}
	r.noDatabase = report.Database != nil && report.Database.Advisories == 0
	return nil
}

func parseNancy(output []byte, r *reading) error {
	var report struct {
		Vulnerable []struct {
			Coordinates     string
			Vulnerabilities []struct {
				ID, Title string
				CvssScore json.Number
			}
		}
	}
	if err := document(output, "vulnerable", &report); err != nil {
		return err
	}
	for _, module := range report.Vulnerable {
		name, version, _ := strings.Cut(strings.TrimPrefix(module.Coordinates, "pkg:golang/"), "@")
		for _, v := range module.Vulnerabilities {
			score, _ := v.CvssScore.Float64() // No score is a low one.
			r.add(Candidate{Rule: v.ID, Message: advisory(name, version, "", v.Title), File: "go.mod", Severity: scoreSeverity(score), CWE: cwesIn(v.Title)})
		}
	}
	return nil
}
