package scan

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skillpack/skillpack/review/internal/repo"
)

type sarifMessage struct {
	Text, ID  string
	Arguments []string
}

type sarifArtifact struct {
	URI, URIBaseID string
	Index          *int
}

type sarifLocation struct {
	PhysicalLocation struct {
		ArtifactLocation sarifArtifact
		Region           struct{ StartLine int }
	}
}

type sarifReference struct {
	ID            string
	Index         *int
	ToolComponent struct {
		Name  string
		Index *int
	}
}

type sarifRule struct {
	ID                   string
	ShortDescription     sarifMessage
	MessageStrings       map[string]sarifMessage
	DefaultConfiguration struct{ Level string }
	Relationships        []struct{ Target sarifReference }
	Properties           map[string]any
}

type sarifResult struct {
	RuleID, Kind, Level, BaselineState string
	RuleIndex                          *int
	Rule                               sarifReference
	Message                            sarifMessage
	Locations                          []sarifLocation
	Taxa                               []sarifReference
	Properties                         map[string]any
}

type sarifComponent struct {
	Name  string
	Rules []sarifRule
}

type sarifNotification struct {
	Level   string
	Message sarifMessage
}

type sarifRun struct {
	Tool struct {
		Driver     sarifComponent
		Extensions []sarifComponent
	}
	Invocations []struct {
		ExecutionSuccessful                                        *bool
		ToolExecutionNotifications, ToolConfigurationNotifications []sarifNotification
	}
	OriginalURIBaseIDs map[string]sarifArtifact
	Artifacts          []struct{ Location sarifArtifact }
	Results            []sarifResult
}

// ImportSARIF returns a result for each tool in a SARIF 2.1 log that was made elsewhere.
func ImportSARIF(root string, data []byte) ([]Result, error) {
	runs, err := sarifRuns(data)
	if err != nil {
		return nil, fmt.Errorf("not a SARIF 2.1 log: %w", err)
	}
	if root, err = filepath.Abs(root); err != nil {
		return nil, err
	}
	tree := &repo.Tree{Root: root}
	var results []Result
	readings := map[string]*reading{}
	for _, run := range runs {
		name := cmp.Or(strings.ReplaceAll(strings.ToLower(oneLine(run.Tool.Driver.Name)), " ", "-"), "sarif")
		if readings[name] == nil {
			readings[name] = &reading{failed: true, notes: []string{"imported, so the repository's suppressions may have applied"}}
			results = append(results, Result{Tool: name})
		}
		one := run.read()
		for i, c := range one.candidates {
			one.candidates[i].File = findFile(tree, root, ".", c.File)
		}
		readings[name].merge(one, ".")
	}
	for i := range results {
		readings[results[i].Tool].conclude(&results[i], tree, func(text string) string { return text })
	}
	return results, nil
}

func parseSARIF(output []byte, r *reading) error {
	runs, err := sarifRuns(output)
	r.failed = err == nil
	for _, run := range runs {
		r.merge(run.read(), ".")
	}
	return err
}

func sarifRuns(data []byte) ([]sarifRun, error) {
	var log struct{ Runs []sarifRun }
	if err := document(data, "runs", &log); err != nil {
		return nil, err
	}
	if len(log.Runs) == 0 {
		return nil, errors.New("it has no run")
	}
	return log.Runs, nil
}

func (run sarifRun) read() reading {
	var r reading
	for _, invocation := range run.Invocations {
		for _, n := range slices.Concat(invocation.ToolExecutionNotifications, invocation.ToolConfigurationNotifications) {
			if n.Level != "note" && n.Level != "none" {
				// The lines after the first often quote the code.
				first, _, _ := strings.Cut(strings.TrimSpace(n.Message.Text), "\n")
				r.gap("%s", cmp.Or(first, "the tool reports a problem"))
			}
		}
		if invocation.ExecutionSuccessful != nil && !*invocation.ExecutionSuccessful {
			r.fail("the tool says that it did not finish")
		}
	}
	if run.Results == nil { // In SARIF only an empty list means that nothing was found.
		r.fail("the log has no list of results")
	}
	// Suppressed results stay: the repository does not get to excuse itself.
	for _, result := range run.Results {
		if result.Kind != "pass" && result.Kind != "notApplicable" && result.BaselineState != "absent" {
			r.add(run.candidate(result))
		}
	}
	return r
}

func (run sarifRun) candidate(result sarifResult) Candidate {
	rule := run.rule(result)
	c := Candidate{
		Rule:     cmp.Or(result.RuleID, result.Rule.ID, rule.ID),
		Message:  cmp.Or(result.Message.Text, rule.MessageStrings[result.Message.ID].Text, rule.ShortDescription.Text),
		Severity: cmp.Or(result.Level, rule.DefaultConfiguration.Level, "warning"),
	}
	for i, argument := range result.Message.Arguments {
		c.Message = strings.ReplaceAll(c.Message, "{"+strconv.Itoa(i)+"}", argument)
	}
	labels, taxa := []string{c.Rule}, result.Taxa
	for _, properties := range []map[string]any{rule.Properties, result.Properties} {
		labels = append(labels, fmt.Sprint(properties["tags"], " ", properties["cwe"]))
		if score, err := strconv.ParseFloat(fmt.Sprint(properties["security-severity"]), 64); err == nil {
			c.Severity = scoreSeverity(score)
		}
	}
	for _, relationship := range rule.Relationships {
		taxa = append(taxa, relationship.Target)
	}
	for _, taxon := range taxa {
		labels = append(labels, taxon.ToolComponent.Name+"-"+taxon.ID)
	}
	c.CWE = cwesIn(labels...)
	if len(result.Locations) > 0 {
		at := result.Locations[0].PhysicalLocation
		c.File, c.Line = run.path(at.ArtifactLocation), at.Region.StartLine
	}
	if c.aboutSecret() { // An unknown tool may put the value anywhere in the message.
		c.Message = rule.ShortDescription.Text
	}
	return c
}

func (run sarifRun) rule(result sarifResult) sarifRule {
	component := cmp.Or(element(run.Tool.Extensions, result.Rule.ToolComponent.Index), &run.Tool.Driver)
	id := cmp.Or(result.RuleID, result.Rule.ID)
	if rule := element(component.Rules, cmp.Or(result.RuleIndex, result.Rule.Index)); rule != nil && (id == "" || strings.HasPrefix(id, rule.ID)) {
		return *rule
	}
	for _, component := range append([]sarifComponent{run.Tool.Driver}, run.Tool.Extensions...) {
		if i := slices.IndexFunc(component.Rules, func(rule sarifRule) bool { return rule.ID == id }); i >= 0 {
			return component.Rules[i]
		}
	}
	return sarifRule{}
}

func element[T any](list []T, index *int) *T {
	if index == nil || *index < 0 || *index >= len(list) {
		return nil
	}
	return &list[*index]
}

func (run sarifRun) path(at sarifArtifact) string {
	if artifact := element(run.Artifacts, at.Index); artifact != nil && at.URI == "" {
		at = artifact.Location
	}
	name := at.URI
	// Bases may refer to bases, or in a circle.
	for range len(run.OriginalURIBaseIDs) {
		if at = run.OriginalURIBaseIDs[at.URIBaseID]; at.URI == "" || name == "" || strings.HasPrefix(name, "file:") {
			break
		}
		name = strings.TrimSuffix(at.URI, "/") + "/" + name
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "file://"), "file:")
	if decoded, err := url.PathUnescape(name); err == nil {
		return decoded
	}
	return name
}
