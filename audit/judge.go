package audit

import (
	"context"
	"fmt"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/judge"
	"github.com/skillpack/skillpack/audit/internal/unpack"
	"github.com/skillpack/skillpack/internal/report"
	"github.com/skillpack/skillpack/internal/secrets"
	"github.com/skillpack/skillpack/skillpack"
)

// A Judge puts a question to a model and returns its reply. It is called from several
// goroutines. Its answer can raise a verdict and never lower one; if it fails, the entry is incomplete.
type Judge func(context.Context, Question) (reply string, err error)

// A Question is one prompt about an entry. A long entry takes several.
type Question struct {
	Entry       string   // its path
	Part, Parts int      // counted from 1
	Files       []string // whose text is in the prompt, with secrets redacted
	Prompt      string
}

// maxQuestions bounds what one entry can cost.
const maxQuestions = 100

func (ask Judge) consult(ctx context.Context, e *Entry, texts []unpack.Text, size int) {
	fail := func(format string, args ...any) {
		e.Unread = append(e.Unread, Unread{File: ".", Reason: "the judge " + redact(fmt.Sprintf(format, args...))})
	}
	const tooLong = "was not asked: this would take more than %d requests"
	if size > maxQuestions*judge.PartSize { // and texts may be only some of them
		fail(tooLong, maxQuestions)
		return
	}
	subject := judge.Subject{Name: secrets.Redact(e.Name)}
	for label, items := range e.Capabilities.All() {
		subject.Inventory += label + ": " + strings.Join(items, ", ") + "\n"
	}
	for _, text := range texts {
		text.Body = []byte(report.EscapeLines(secrets.Redact(string(skillpack.Normalize(text.Body)))))
		if front, err := skillpack.SplitFrontmatter(text.Body); err == nil && isSkillFile(text.Path) {
			subject.Frontmatter = string(text.Body[front.Start:front.End])
		}
		subject.Texts = append(subject.Texts, text)
	}
	parts := subject.Split()
	if len(parts) > maxQuestions {
		fail(tooLong, maxQuestions)
		return
	}
	var opinions []string
	for i, part := range parts {
		reply, err := ask(ctx, Question{Entry: e.Path, Part: i + 1, Parts: len(parts), Files: part.Files, Prompt: part.Prompt})
		if err != nil {
			fail("failed: %v", err)
			break
		}
		answer, err := subject.Check(reply)
		if err != nil {
			fail("gave no usable answer: %v", err)
			break
		}
		opinions = append(opinions, report.Clip(answer.Summary, 500))
		for _, evidence := range answer.Evidence {
			finding := judgeObjects.At(evidence.At, "the judge says: %s", report.Clip(evidence.Reason, 500))
			finding.Severity, finding.OWASP = answer.Severity, "AST01"
			finding.Steps = []skillpack.Step{{Location: evidence.At, Message: "it quotes", Text: report.Clip(evidence.Quote, 500)}}
			e.Findings = append(e.Findings, finding)
		}
	}
	e.Opinion = redact(strings.Join(opinions, " "))
}
