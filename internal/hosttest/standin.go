package hosttest

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Request is the JSON body of one call that Claude Code made to the model's API.
type Request map[string]any

// Texts returns every string in the request.
func (r Request) Texts() []string { return appendStrings(nil, map[string]any(r)) }

// Text returns the first string in the request that contains part, or "".
func (r Request) Text(part string) string {
	for _, text := range r.Texts() {
		if strings.Contains(text, part) {
			return text
		}
	}
	return ""
}

// Tools returns the names of the tools that the request offers to the model.
func (r Request) Tools() []string {
	var names []string
	tools, _ := r["tools"].([]any)
	for _, tool := range tools {
		fields, _ := tool.(map[string]any)
		names = append(names, fmt.Sprint(fields["name"]))
	}
	return names
}

func appendStrings(all []string, value any) []string {
	switch value := value.(type) {
	case string:
		all = append(all, value)
	case []any:
		for _, item := range value {
			all = appendStrings(all, item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = appendStrings(all, value[key])
		}
	}
	return all
}

// ToolCall is a reply of the stand-in model that uses a tool, such as Skill or Agent.
type ToolCall struct {
	Name  string
	Input map[string]any
}

// Requests returns what the stand-in API has received since the last call of Requests.
func (s *Sandbox) Requests() []Request {
	s.api.mu.Lock()
	defer s.api.mu.Unlock()
	requests := s.api.requests
	s.api.requests = nil
	return requests
}

// Script makes the stand-in model answer its next requests with these calls, one each. After them it says "done",
// or what Say has set.
func (s *Sandbox) Script(calls ...ToolCall) {
	s.api.mu.Lock()
	defer s.api.mu.Unlock()
	s.api.script = calls
}

// Say sets the text that the stand-in model replies with.
func (s *Sandbox) Say(text string) {
	s.api.mu.Lock()
	defer s.api.mu.Unlock()
	s.api.text = text
}

// standIn plays the model's API on loopback and records what it is sent.
type standIn struct {
	url string

	mu       sync.Mutex
	requests []Request
	script   []ToolCall
	text     string
	replies  int
}

func startStandIn(t testing.TB, network *network) *standIn {
	t.Helper()
	var listener net.Listener
	err := network.do(func() (err error) {
		listener, err = new(net.ListenConfig).Listen(t.Context(), "tcp4", "127.0.0.1:0")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	api := &standIn{url: "http://" + listener.Addr().String(), text: "done"}
	server := &http.Server{Handler: api, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return api
}

func (a *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request Request
	if !strings.HasSuffix(r.URL.Path, "/messages") || json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.requests = append(a.requests, request)
	a.replies++

	type object = map[string]any
	block, stop := object{"type": "text", "text": ""}, "end_turn"
	delta := object{"type": "text_delta", "text": a.text}
	if len(a.script) > 0 && len(request.Tools()) > 0 {
		call := a.script[0]
		a.script = a.script[1:]
		input, _ := json.Marshal(call.Input)
		block, stop = object{"type": "tool_use", "id": fmt.Sprint("toolu_", a.replies), "name": call.Name, "input": object{}}, "tool_use"
		delta = object{"type": "input_json_delta", "partial_json": string(input)}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	w.Header().Set("Content-Type", "text/event-stream")
	sendEvent(w, "message_start", object{"message": object{
		"id": fmt.Sprint("msg_", a.replies), "type": "message", "role": "assistant", "model": "stand-in", "content": []any{}, "usage": usage,
	}})
	sendEvent(w, "content_block_start", object{"index": 0, "content_block": block})
	sendEvent(w, "content_block_delta", object{"index": 0, "delta": delta})
	sendEvent(w, "content_block_stop", object{"index": 0})
	sendEvent(w, "message_delta", object{"delta": object{"stop_reason": stop}, "usage": usage})
	sendEvent(w, "message_stop", object{})
}

func sendEvent(w io.Writer, kind string, fields map[string]any) {
	fields["type"] = kind
	data, _ := json.Marshal(fields)
	_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, data)
}
