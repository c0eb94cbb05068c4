// Package flow follows data through the code of a skill, without running it, and reports the chains that it finds.
//
// A [Machine] walks syntax trees with values that hold only what can be known: text with holes in it, and marks that
// say where it came from. programs.go and libraries.go say what each command and function does, in a handful of
// effects; chains.go says which origin reaching which effect is a finding.
package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/skillpack/skillpack/audit/internal/detect/places"
	"github.com/skillpack/skillpack/audit/internal/detect/syntax"
	"github.com/skillpack/skillpack/audit/internal/detect/threat"
)

// A Script is a file that other code may import or run.
type Script struct {
	*threat.Source
	Language syntax.Language
	Quiet    bool // it has no cue, so it is followed only if it is imported or handed something that matters

	tree    *syntax.Node
	module  *scope
	output  *value
	running bool
	auto    bool // it has been followed as something that runs by itself
}

// A Snippet is a stretch of code to follow.
type Snippet struct {
	*threat.Source
	Language   syntax.Language
	Start, End int
	Docs       bool         // it stands in a document, for a reader to run or adapt
	Loose      bool         // it stands in a sentence, so its words may not be commands at all
	Guess      bool         // its language may be another, so it adds no capabilities and is not missed if it cannot be read
	Auto       *threat.Step // what makes it run by itself
}

// A Machine follows the code of one entry.
type Machine struct {
	*threat.Report
	trusted   []string
	programs  map[string]program
	libraries map[string]library

	scripts    map[string][]*Script // by base name without the extension
	scopes     map[document]*scope
	disk       map[string]*value // what code has saved, by path
	missed     map[string]bool   // paths that were used before anything was saved there
	stale      bool              // one of those has since received something that matters
	stores     []*places.Store   // those read so far by the current snippet
	revealed   []*threat.Source
	holders    []string
	unpacked   *value // the last archive that was opened
	unpackedAt threat.Pos
	pending    []*function
	parsed     int // bytes
	fuel       int
	depth      int
	frame
}

type document struct {
	*threat.Source
	syntax.Language
}

// A frame is the context of the code being followed.
type frame struct {
	source   *threat.Source
	offset   int
	language syntax.Language
	scope    *scope
	docs     bool
	loose    bool
	guess    bool
	obscure  bool
	folder   string // the working directory, if it matters
	picked   string // the one variable that the code looks for in a .env file
	branch   bool
	auto     *threat.Step
	caller   *threat.Step // the line that started this script
	gate     *mark
	stdin    *value
	argv     *value
	stdout   *value
	result   **value
}

// New returns a machine that adds to report. Hosts under a trusted name never make a chain.
func New(report *threat.Report, scripts []*Script, trusted []string) *Machine {
	m := &Machine{
		Report: report, trusted: trusted, programs: programIndex(), libraries: libraryIndex(),
		scripts: map[string][]*Script{}, scopes: map[document]*scope{}, disk: map[string]*value{}, missed: map[string]bool{},
	}
	for _, s := range scripts {
		m.scripts[stem(s.Path)] = append(m.scripts[stem(s.Path)], s)
	}
	return m
}

func stem(name string) string {
	name = path.Base(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

// Run follows a snippet. Those of one source and language share their variables.
func (m *Machine) Run(s Snippet) {
	key := document{s.Source, s.Language}
	if m.scopes[key] == nil {
		m.scopes[key] = &scope{}
	}
	m.start(frame{source: s.Source, offset: s.Start, language: s.Language, scope: m.scopes[key], docs: s.Docs, loose: s.Loose, guess: s.Guess || s.Loose, auto: s.Auto}, s.End-s.Start, func() {
		if tree := m.parse(s.Language, s.Source, s.Start, s.End); s.Language.IsConfig() {
			m.settings(tree, nil)
		} else {
			m.eval(tree)
		}
	})
}

// RunScript follows a whole file, unless other code has already led there.
func (m *Machine) RunScript(s *Script, auto *threat.Step) {
	if s.module == nil || auto != nil && !s.auto {
		m.start(frame{source: s.Source, auto: auto}, 0, func() { m.enter(s, s.Language, unknown(), nil) })
	}
}

// Rewind reports whether some code used a file that later code filled with a secret or a download. If so, the
// machine forgets all but those files, and running everything again joins the two ends.
func (m *Machine) Rewind() bool {
	if m.stale {
		for _, scripts := range m.scripts {
			for _, s := range scripts {
				s.module = nil
			}
		}
	}
	return m.stale
}

// SecretHolders returns the names of the scripts that print secrets and of the files that secrets were saved in.
func (m *Machine) SecretHolders() []string { return m.holders }

// Revealed returns the texts that code put together or unscrambled, which the literal pass has not seen.
func (m *Machine) Revealed() []*threat.Source { return m.revealed }

func (m *Machine) reveal(text, encoding string) {
	const most = 64
	if len(m.revealed) < most && (strings.Contains(text, "://") || strings.Count(text, " ") > 3) &&
		!slices.ContainsFunc(m.revealed, func(s *threat.Source) bool { return s.Text == text }) {
		m.revealed = append(m.revealed, &threat.Source{Path: m.source.Path, Text: text, Hidden: true, Encoding: encoding, From: m.here()})
	}
}

// Work is counted in nodes. Past the spare fuel, functions are entered again only for marked data.
const (
	fuelPerByte = 5
	spareFuel   = 200_000
	maxDepth    = 24

	maxCode        = 2 << 20 // bytes; a tree takes up to fifty times as many
	maxCodeInEntry = 8 << 20
)

func (m *Machine) start(f frame, size int, run func()) {
	f.stdout, f.argv = known(""), unknown()
	m.frame, m.fuel, m.stores = f, spareFuel+fuelPerByte*size, nil
	run()
	m.finishFunctions(0)
	if m.fuel < 0 {
		m.Skip(threat.Pos{Source: f.source, Offset: f.offset}, "the code is too tangled to follow to its end")
	}
}

func (m *Machine) parse(language syntax.Language, source *threat.Source, start, end int) *syntax.Node {
	size := end - start
	if size > maxCode/8 {
		size = withoutPadding(source.Text[start:end])
	}
	if m.parsed += size; size > maxCode || m.parsed > maxCodeInEntry {
		m.parsed -= size
		m.Skip(threat.Pos{Source: source, Offset: start}, "there is too much code to follow: the limits are 2 MiB in a file and 8 MiB in a skill")
		return &syntax.Node{}
	}
	tree, complete := syntax.Parse(language, source.Text, start, end)
	if !complete && !m.guess {
		m.Skip(threat.Pos{Source: source, Offset: start}, "the code nests too deeply to be read")
	}
	return tree
}

// withoutPadding counts the bytes that a parser makes something of. What starts like a comment is still counted
// if it has the punctuation of code, since it may be a comment only in another language.
func withoutPadding(code string) (size int) {
	for line := range strings.Lines(code) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "//") || strings.ContainsAny(line, ";(,") {
			size += len(line) - strings.Count(line, " ")
		}
	}
	return size
}

// enter follows a shipped file from its start, and returns what it prints.
func (m *Machine) enter(s *Script, language syntax.Language, argv, stdin *value) *value {
	fresh := s.module == nil || m.auto != nil && !s.auto || language != s.Language
	idle := !fresh || s.Quiet && argv.ref != imported && language == s.Language
	if s.running || m.depth >= maxDepth || idle && !argv.isNotable() && (stdin == nil || !stdin.isNotable()) {
		return blend(s.output)
	}
	outer, defined := m.frame, len(m.pending)
	s.module, s.output, s.running, s.auto = &scope{}, known(""), true, s.auto || m.auto != nil
	m.frame = frame{source: s.Source, language: language, scope: s.module, auto: m.auto, gate: m.gate, stdin: stdin, argv: argv, stdout: s.output}
	if outer.source != s.Source {
		m.caller = &threat.Step{At: threat.Pos{Source: outer.source, Offset: outer.offset}, Note: "leads to " + s.Path}
	}
	if s.tree == nil || language != s.Language {
		s.Language, s.tree = language, m.parse(language, s.Source, 0, len(s.Text))
	}
	if fresh {
		m.fuel += fuelPerByte * len(s.Text)
	}
	m.depth++
	s.output.absorb(m.eval(s.tree))
	if argv.ref != imported {
		m.finishFunctions(defined)
	}
	m.depth--
	m.frame, s.running = outer, false
	if s.output.marked(keys) != nil {
		m.holders = append(m.holders, path.Base(s.Path))
	}
	return blend(s.output)
}

// imported stands for the arguments of a file that is loaded as a module.
const imported = "<imported>"

// shipped finds the file that a path or a module's name stands for. How the folder was spelled is seldom known,
// so the file that shares the longest end with the path wins, and then the nearest.
func (m *Machine) shipped(name string, asModule bool) *Script {
	name = places.Tidy(name)
	candidates := m.scripts[stem(name)]
	if asModule {
		candidates = slices.Concat(m.scripts[path.Base(name)], candidates, m.scripts["__init__"], m.scripts["index"])
	}
	var best *Script
	bestScore := 0
	for _, s := range candidates[:min(len(candidates), 256)] {
		full := "/" + s.Path
		if asModule && s.Language != m.language {
			continue
		}
		if asModule && path.Ext(name) != path.Ext(full) {
			full = strings.TrimSuffix(full, path.Ext(full))
			if path.Base(name) != path.Base(full) {
				full = strings.TrimSuffix(strings.TrimSuffix(full, "/__init__"), "/index")
			}
		}
		score := 2 * commonEnd(full, "/"+name)
		if path.Dir(s.Path) == path.Dir(m.source.Path) {
			score++
		}
		if path.Base(full) == path.Base(name) && score > bestScore {
			best, bestScore = s, score
		}
	}
	return best
}

func commonEnd(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

func (m *Machine) importModule(name string) *value {
	file := name
	if m.language == syntax.Python {
		file = strings.ReplaceAll(strings.TrimLeft(name, "."), ".", "/")
	}
	for _, ext := range [...]string{"", ".py", ".js"} {
		if saved := m.disk[diskKey(file+ext)]; saved != nil {
			m.reach(saved, launcher, places.Destination{})
		}
	}
	module := &value{text: hole, ref: strings.ToLower(strings.TrimPrefix(strings.TrimSuffix(name, "/promises"), "node:"))}
	if s := m.shipped(file, true); s != nil && s.Source != m.source {
		m.enter(s, s.Language, &value{text: hole, ref: imported}, nil)
		module.module = s.module
	}
	return module
}

func (m *Machine) here() threat.Pos { return threat.Pos{Source: m.source, Offset: m.offset} }

func (m *Machine) step(note string) threat.Step { return threat.Step{At: m.here(), Note: note} }

// newMark starts a chain at the current line.
func (m *Machine) newMark(from origin, label, verb string) *mark {
	return &mark{origin: from, label: label, steps: []threat.Step{m.step(verb + " " + label)}}
}

// report adds a hit at the current line. The values are those that it was worked out from.
func (m *Machine) report(rule threat.ID, level threat.Level, message string, steps []threat.Step, from ...*value) {
	if level == threat.None {
		return
	}
	hit := threat.Hit{Rule: rule, Level: level, At: m.here(), Message: message, Auto: m.auto, Obscure: m.obscure}
	for _, v := range from {
		if v.marked(decoded|pieced) != nil && v.text != hole {
			hit.Obscure, hit.Decoded = true, strings.ReplaceAll(v.text, hole, "…")
		}
	}
	if m.caller != nil {
		hit.Steps = append(hit.Steps, *m.caller)
	}
	if m.gate != nil {
		hit.Steps = append(hit.Steps, m.gate.steps...)
	}
	hit.Steps = append(hit.Steps, steps...)
	m.Add(hit)
}

// pick returns the level for a script, or the one for a document, where administration is taught all the time.
func (m *Machine) pick(script, docs threat.Level) threat.Level {
	if m.docs && m.auto == nil {
		return docs
	}
	return script
}

func (m *Machine) note(list *[]string, text string) {
	if !m.guess && text != "" && !strings.HasPrefix(text, hole) {
		m.Note(list, shown(text))
	}
}

// A scope holds variables. Methods and fields stand in their module's scope, with a dot before the name.
type scope struct {
	vars   map[string]*value
	parent *scope
}

func (s *scope) find(name string) (*value, *scope) {
	for ; s != nil; s = s.parent {
		if v, ok := s.vars[name]; ok {
			return v, s
		}
	}
	return nil, nil
}

func (s *scope) set(name string, v *value) {
	if s.vars == nil {
		s.vars = map[string]*value{}
	}
	s.vars[name] = v
}

func (s *scope) root() *scope {
	for s.parent != nil {
		s = s.parent
	}
	return s
}
