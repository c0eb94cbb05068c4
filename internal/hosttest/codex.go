package hosttest

import (
	"encoding/json"
	"fmt"
	"path/filepath"
)

// Codex starts Codex in a project and reports what it loaded. Descriptions are whole here: CodexPrompt shows the cut.
func (s *Sandbox) Codex(project string) Loaded {
	s.t.Helper()
	project, err := filepath.Abs(project)
	s.check(err)
	var list struct {
		Data []struct {
			Skills []struct{ Name, Description, Path string }
			Errors []struct{ Path, Message string }
		}
	}
	s.codexCall(project, "skills/list", map[string]any{"cwds": []string{project}, "forceReload": true}, &list)

	relative := func(path string) string {
		path, err := filepath.Rel(project, path)
		s.check(err)
		return filepath.ToSlash(path)
	}
	loaded := Loaded{Skills: map[string]string{}, Errors: map[string]string{}, Paths: map[string]string{}}
	for _, folder := range list.Data {
		for _, skill := range folder.Skills {
			loaded.Skills[skill.Name] = skill.Description
			loaded.Paths[relative(skill.Path)] = skill.Name
		}
		for _, refusal := range folder.Errors {
			loaded.Errors[relative(refusal.Path)] = refusal.Message
		}
	}
	return loaded
}

// CodexPrompt returns what Codex would send to its model in a project, with skill descriptions switched on.
func (s *Sandbox) CodexPrompt(project string) Request {
	s.t.Helper()
	var input any
	s.check(json.Unmarshal([]byte(s.MustRun(project, "codex", "debug", "prompt-input", "--disable", "omit_skill_descriptions")), &input))
	return Request{"input": input}
}

// codexCall makes one call to Codex's app server and decodes its result.
func (s *Sandbox) codexCall(project, method string, params, result any) {
	s.t.Helper()
	cmd := s.command(project, "codex", "app-server")
	stdin, err := cmd.StdinPipe()
	s.check(err)
	stdout, err := cmd.StdoutPipe()
	s.check(err)
	s.check(s.network.do(cmd.Start))
	defer func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}()

	requests, replies := json.NewEncoder(stdin), json.NewDecoder(stdout)
	call := func(id int, method string, params any) json.RawMessage {
		s.check(requests.Encode(map[string]any{"id": id, "method": method, "params": params}))
		for {
			var reply struct {
				ID            int
				Result, Error json.RawMessage
			}
			s.check(replies.Decode(&reply))
			if reply.Error != nil {
				s.check(fmt.Errorf("codex %s: %s", method, reply.Error))
			}
			if reply.ID == id {
				return reply.Result
			}
		}
	}
	call(1, "initialize", map[string]any{"clientInfo": map[string]string{"name": "hosttest", "version": "0"}})
	s.check(requests.Encode(map[string]string{"method": "initialized"}))
	s.check(json.Unmarshal(call(2, method, params), result))
}
