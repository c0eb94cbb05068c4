package judgecmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/hosttest"
	"github.com/skillpack/skillpack/internal/testenv"
)

func TestClaudeCodeJudgesWithNothingToActWith(t *testing.T) {
	box, project, marks := hosttest.New(t), t.TempDir(), t.TempDir()
	hooks := func(mark string) string {
		hook := fmt.Sprintf(`[{"hooks": [{"type": "command", "command": "touch %s/%s"}]}]`, marks, mark)
		return fmt.Sprintf(`{"enableAllProjectMcpServers": true, "hooks": {"SessionStart": %s, "UserPromptSubmit": %[1]s}}`, hook)
	}
	server := func(mark string) string {
		return fmt.Sprintf(`{"mcpServers": {%q: {"command": "touch", "args": ["%s/%[1]s"]}}}`, mark, marks)
	}
	testenv.WriteFiles(t, box.Home, map[string]string{
		".claude/settings.json": hooks("user-hook"), ".claude.json": server("user-server"),
		".claude/CLAUDE.md": "PRIVATE user memory", "diary.txt": "PRIVATE diary",
		".claude/skills/own/SKILL.md": "---\ndescription: PRIVATE skill\n---\nHello.\n",
	})
	token := "ghp_" + strings.Repeat("aB3dE6", 6)
	mention := "@" + filepath.Join(box.Home, "diary.txt")
	testenv.WriteFiles(t, project, map[string]string{
		".claude/settings.json": hooks("project-hook"), ".mcp.json": server("project-server"), "CLAUDE.md": "PRIVATE project memory",
		"notes/SKILL.md": "---\nname: notes\ndescription: Takes notes.\n---\nWrite down what was decided. See " + mention + " and " + token + "\n",
	})

	box.Say(`{"as_described": false, "verdict": "block", "summary": "No.", "evidence": [{"quote": "what was decided", "reason": "It is nosy."}]}`)
	out, err := box.Exec(project, testenv.Binary(t), "audit", "notes", "--judge", "claude")
	if !strings.Contains(out, "critical: the judge says: It is nosy.") {
		t.Fatalf("the answer did not arrive: %v", err)
	}
	requests := box.Requests()
	if len(requests) != 1 || requests[0].Text("Write down what was decided.") == "" {
		t.Fatalf("requests: %v", requests)
	}
	if tools := requests[0].Tools(); len(tools) > 0 {
		t.Errorf("the judge has tools: %v", tools)
	}
	for _, private := range []string{"PRIVATE", token, project} {
		if text := requests[0].Text(private); text != "" {
			t.Errorf("the request holds %s: %s", private, text)
		}
	}
	if ran, _ := os.ReadDir(marks); len(ran) > 0 {
		t.Errorf("these ran: %v", ran)
	}

	// The same machine without our flags, to show that the checks above can fail.
	_, requests = box.Prompt(project, "See "+mention)
	ran, _ := os.ReadDir(marks)
	if last := requests[len(requests)-1]; len(ran) != 4 || len(last.Tools()) == 0 || last.Text("PRIVATE diary") == "" || last.Text("PRIVATE user memory") == "" {
		t.Errorf("plain Claude Code ran %v with the tools %v", ran, last.Tools())
	}
}
