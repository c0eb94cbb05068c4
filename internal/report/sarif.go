package report

import (
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/skillpack/skillpack/skillpack"
)

// A Run is what one SARIF log reports.
type Run struct {
	Version  string // of skillpack
	Rules    []skillpack.Rule
	Findings []skillpack.Finding
	// Gaps say what was not checked. Any gap marks the run as unsuccessful, so
	// that an empty list of results does not read as clean.
	Gaps []string
}

type object = map[string]any

// SARIF writes a SARIF 2.1.0 log.
func SARIF(w io.Writer, run Run) error {
	rules, results, gaps := []object{}, []object{}, []object{}
	for _, rule := range run.Rules {
		rules = append(rules, sarifRule(rule))
	}
	for _, f := range run.Findings {
		results = append(results, sarifResult(f))
	}
	for _, gap := range run.Gaps {
		gaps = append(gaps, object{"level": "warning", "message": sarifMessage(Escape(gap))})
	}
	return JSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "skillpack", "version": run.Version, "rules": rules}},
			"columnKind":  "unicodeCodePoints",
			"invocations": []object{{"executionSuccessful": len(gaps) == 0, "toolExecutionNotifications": gaps}},
			"results":     results,
		}},
	})
}

func sarifRule(rule skillpack.Rule) object {
	described := object{
		"id":                   rule.ID,
		"shortDescription":     object{"text": rule.Summary},
		"fullDescription":      object{"text": cmp.Or(rule.Reason, rule.Summary)},
		"help":                 object{"text": cmp.Or(rule.Fix, rule.Summary)},
		"defaultConfiguration": object{"level": level(rule.Severity), "enabled": !rule.Optional},
	}
	// GitHub ranks security alerts by this score.
	scores := map[skillpack.Severity]string{skillpack.Critical: "9.5", skillpack.High: "8.0", skillpack.Medium: "5.5", skillpack.Low: "2.0"}
	if score := scores[rule.Severity]; score != "" {
		described["properties"] = object{"tags": []string{"security"}, "security-severity": score}
	}
	return described
}

func sarifResult(f skillpack.Finding) object {
	properties := object{"severity": f.Severity}
	if f.OWASP != "" {
		properties["owasp"] = f.OWASP
	}
	result := object{
		"ruleId": f.Rule, "level": level(f.Severity), "message": sarifMessage(fullMessage(f)),
		"locations": []object{sarifLocation(f.Location)}, "properties": properties,
	}
	if f.Fingerprint != "" {
		result["partialFingerprints"] = object{"skillpack/v1": f.Fingerprint}
	}
	var related, flow []object
	for i, other := range f.Also {
		related = append(related, sarifLocation(other))
		related[i]["id"] = i + 1
	}
	for _, step := range f.Steps {
		location := sarifLocation(step.Location)
		location["message"] = sarifMessage(Escape(step.Message))
		flow = append(flow, object{"location": location})
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	if flow != nil {
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": flow}}}}
	}
	return result
}

// sarifMessage escapes brackets, which viewers would read as a link.
func sarifMessage(text string) object {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": text}
}

func sarifLocation(l skillpack.Location) object {
	uri := url.URL{Path: l.File}
	if filepath.IsAbs(l.File) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(l.File, "/")}
	}
	return object{"physicalLocation": object{
		"artifactLocation": object{"uri": uri.String()},
		"region":           object{"startLine": max(l.Line, 1), "startColumn": max(l.Column, 1)},
	}}
}
