package syntax

import (
	"errors"
	"regexp"
	"runtime"
	"strings"
	"sync"

	sh "mvdan.cc/sh/v3/syntax"
)

var shellParsers = sync.Pool{New: func() any { return sh.NewParser(sh.RecoverErrors(8)) }}

// parseShell starts again on the line after each error, since a shell runs what stands before one, and a model
// runs what stands after it.
func parseShell(text string, start, end int) (*Node, bool) {
	source := maskPlaceholders(maskComments(text[start:end]))
	parser := shellParsers.Get().(*sh.Parser)
	defer shellParsers.Put(parser)
	tree := node(Block, start, "")
	in := &shallowReader{budget: 24*len(source) + 1<<20}
	for at := 0; at < len(source); {
		in.rest = source[at:]
		l := lowering{base: start + at}
		read, failed := 0, false
		for stmt, err := range parser.StmtsSeq(in) {
			if failed = err != nil; failed {
				continue
			}
			tree.Kids = append(tree.Kids, l.statement(stmt))
			read = max(read, int(stmt.End().Offset()))
		}
		if in.refused || l.tooDeep {
			return tree, false
		}
		skip := strings.IndexByte(source[min(at+read, len(source)):], '\n')
		if !failed || skip < 0 {
			break
		}
		at += read + skip + 1
	}
	return tree, true
}

// A shallowReader stops the shell parser, which has no limit of its own, before its recursion overflows the stack,
// and stops fresh starts from adding up to quadratic time.
type shallowReader struct {
	rest    string
	budget  int
	reads   int
	refused bool
}

func (r *shallowReader) Read(p []byte) (int, error) {
	const maxFrames = 20 * MaxDepth
	r.reads++
	if r.budget < 0 || r.reads%8 == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		r.refused = true
		return 0, errors.New("too deep")
	}
	n, err := strings.NewReader(r.rest).Read(p[:min(len(p), 512)])
	r.rest, r.budget = r.rest[n:], r.budget-n
	return n, err
}

// maskComments blanks plain comment lines in a long script, since the parser recurses once for each in a row.
func maskComments(source string) string {
	if strings.Count(source, "\n#") < 5*MaxDepth {
		return source
	}
	var out strings.Builder
	for line := range strings.Lines(source) {
		if line[0] == '#' && !strings.ContainsAny(line, "$`\"'\\") {
			line = strings.Repeat(" ", len(line)-1) + "\n"
		}
		out.WriteString(line)
	}
	return out.String()
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^<[A-Za-z][\w .|/-]{0,38}\w>`) })

// maskPlaceholders turns <name> into a variable and blanks the prompt in "$ command", keeping every offset.
func maskPlaceholders(source string) string {
	if !strings.Contains(source, "<") && !strings.Contains(source, "$ ") {
		return source
	}
	masked := []byte(source)
	for i, c := range masked {
		switch {
		case c == '$' && strings.HasPrefix(source[i:], "$ ") && (i == 0 || source[i-1] == '\n' || source[i-1] == ' '):
			masked[i] = ' '
		case c == '<' && (i == 0 || source[i-1] != '<'):
			if n := len(placeholder().FindString(source[i:min(len(source), i+42)])); n > 0 {
				copy(masked[i:], "${"+strings.Repeat("_", n-3)+"}")
			}
		}
	}
	return string(masked)
}

type lowering struct {
	cursor
	base int
}

func (l *lowering) offset(n sh.Node) int { return l.base + int(n.Pos().Offset()) }

func (l *lowering) block(at int, stmts []*sh.Stmt) *Node {
	block := node(Block, at, "")
	for _, stmt := range stmts {
		block.Kids = append(block.Kids, l.statement(stmt))
	}
	return block
}

func (l *lowering) statement(stmt *sh.Stmt) *Node {
	if stmt == nil || !l.descend() {
		return node(Unknown, l.base, "")
	}
	defer l.ascend()
	n := l.command(stmt.Cmd, l.offset(stmt))
	if len(stmt.Redirs) > 0 && n.Kind != Command {
		n = node(Command, n.At, "group", n)
	}
	for _, r := range stmt.Redirs {
		n.Kids = append(n.Kids, l.redirect(r))
	}
	return n
}

func (l *lowering) redirect(r *sh.Redirect) *Node {
	op, word := ">", r.Word
	switch r.Op {
	case sh.Hdoc, sh.DashHdoc:
		op, word = "<<", r.Hdoc
	case sh.WordHdoc:
		op = "<<"
	case sh.RdrIn, sh.DplIn:
		op = "<"
	case sh.RdrInOut:
		op = "<>"
	case sh.AppOut, sh.AppAll:
		op = ">>"
	}
	if r.N != nil && r.N.Value == "2" {
		op = "2>"
	}
	return node(Redirect, l.offset(r), op, l.word(word, op == "<<"))
}

func (l *lowering) command(cmd sh.Command, at int) *Node {
	switch c := cmd.(type) {
	case *sh.CallExpr:
		n := node(Command, at, "")
		for _, a := range c.Assigns {
			n.Kids = append(n.Kids, l.assign(a, len(c.Args) > 0))
		}
		for _, w := range c.Args {
			n.Kids = append(n.Kids, l.word(w, false))
		}
		return n
	case *sh.DeclClause:
		n := node(Block, at, "")
		for _, a := range c.Args {
			if !a.Naked {
				n.Kids = append(n.Kids, l.assign(a, c.Variant.Value == "export"))
			} else if a.Name == nil && len(c.Args) == 1 && a.Value.Lit() != "" {
				return node(Command, at, "", node(Text, at, "env")) // export -p
			}
		}
		return n
	case *sh.BinaryCmd:
		return l.binary(c, at)
	case *sh.Block:
		return l.block(at, c.Stmts)
	case *sh.Subshell:
		return l.block(at, c.Stmts)
	case *sh.FuncDecl:
		if c.Name != nil {
			return node(Func, at, c.Name.Value, node(List, at, ""), l.statement(c.Body))
		}
	case *sh.TimeClause:
		return l.statement(c.Stmt)
	case *sh.CoprocClause:
		return l.statement(c.Stmt)
	case *sh.TestClause, *sh.ArithmCmd:
		return l.test(c, at)
	}
	return l.control(cmd, at)
}

func (l *lowering) control(cmd sh.Command, at int) *Node {
	switch c := cmd.(type) {
	case *sh.IfClause:
		n := node(Block, at, "")
		for ; c != nil; c = c.Else {
			n.Kids = append(n.Kids, node(If, l.offset(c), "", l.block(at, c.Cond), l.block(at, c.Then)))
		}
		return n
	case *sh.WhileClause:
		return node(If, at, "", l.block(at, c.Cond), l.block(at, c.Do))
	case *sh.CaseClause:
		n := node(Block, at, "", node(Assign, at, "", node(Var, at, "<case>"), l.word(c.Word, false)))
		for _, item := range c.Items {
			test := node(Op, at, "==", node(Var, at, "<case>"))
			for _, pattern := range item.Patterns {
				test.Kids = append(test.Kids, l.word(pattern, false))
			}
			n.Kids = append(n.Kids, node(If, at, "", test, l.block(at, item.Stmts)))
		}
		return n
	case *sh.ForClause:
		iter, ok := c.Loop.(*sh.WordIter)
		if !ok || iter.Name == nil {
			return l.block(at, c.Do)
		}
		items := node(List, at, "")
		for _, w := range iter.Items {
			items.Kids = append(items.Kids, l.word(w, false))
		}
		return node(Loop, at, "", node(Var, at, iter.Name.Value), items, l.block(at, c.Do))
	}
	return node(Unknown, at, "")
}

// binary flattens a && b || c, and a | b | c.
func (l *lowering) binary(c *sh.BinaryCmd, at int) *Node {
	piped := func(c *sh.BinaryCmd) bool { return c.Op == sh.Pipe || c.Op == sh.PipeAll }
	stages := []*sh.Stmt{c.Y}
	first := c.X
	for first != nil {
		inner, ok := first.Cmd.(*sh.BinaryCmd)
		if !ok || piped(inner) != piped(c) || len(first.Redirs) > 0 {
			break
		}
		stages, first = append(stages, inner.Y), inner.X
	}
	n := node(If, at, "&&", l.statement(first))
	if piped(c) {
		n.Kind, n.Text = Pipe, ""
	}
	for i := range stages {
		n.Kids = append(n.Kids, l.statement(stages[len(stages)-1-i]))
	}
	return n
}

// test turns [[ ]] and (( )) into the test command that they stand for.
func (l *lowering) test(cmd sh.Node, at int) *Node {
	n := node(Command, at, "", node(Text, at, "test"))
	sh.Walk(cmd, func(part sh.Node) bool {
		switch part := part.(type) {
		case *sh.BinaryTest:
			n.Kids = append(n.Kids, node(Text, at, part.Op.String()))
		case *sh.Word:
			n.Kids = append(n.Kids, l.word(part, false))
			return false
		}
		return len(n.Kids) < MaxDepth
	})
	return n
}

func (l *lowering) assign(a *sh.Assign, exported bool) *Node {
	at := l.offset(a)
	if a.Name == nil {
		return node(Unknown, at, "")
	}
	n := node(Assign, at, "", node(Var, at, a.Name.Value), l.word(a.Value, false))
	if a.Array != nil {
		n.Kids[1] = node(List, at, "")
		for _, element := range a.Array.Elems {
			n.Kids[1].Kids = append(n.Kids[1].Kids, l.word(element.Value, false))
		}
	}
	if exported {
		n.Text = "export"
	} else if a.Append {
		n.Text = "+="
	}
	return n
}

func (l *lowering) word(w *sh.Word, quoted bool) *Node {
	if w == nil || len(w.Parts) == 0 {
		return node(Text, l.base, "")
	}
	return l.parts(l.offset(w), w.Parts, quoted)
}

func (l *lowering) parts(at int, parts []sh.WordPart, quoted bool) *Node {
	if !l.descend() {
		return node(Unknown, at, "")
	}
	defer l.ascend()
	if len(parts) == 1 {
		return l.part(parts[0], quoted)
	}
	n := node(Concat, at, "")
	for _, part := range parts {
		n.Kids = append(n.Kids, l.part(part, quoted))
	}
	return n
}

func (l *lowering) part(part sh.WordPart, quoted bool) *Node {
	at := l.offset(part)
	switch p := part.(type) {
	case *sh.Lit:
		return node(Text, at, unquote(p.Value, quoted))
	case *sh.SglQuoted:
		return node(Text, at, p.Value)
	case *sh.DblQuoted:
		return l.parts(at, p.Parts, true)
	case *sh.CmdSubst:
		return l.block(at, p.Stmts)
	case *sh.ProcSubst:
		return node(Op, at, "<(", l.block(at, p.Stmts))
	case *sh.ParamExp:
		if p.Param == nil {
			break
		}
		variable := node(Var, at, p.Param.Value)
		if p.Exp != nil && p.Exp.Word != nil && strings.ContainsAny(p.Exp.Op.String(), "-=") {
			return node(Op, at, "||", variable, l.word(p.Exp.Word, quoted))
		}
		return variable
	}
	return node(Unknown, at, "")
}

// unquote drops the backslashes that a shell drops.
func unquote(s string, quoted bool) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (!quoted || strings.IndexByte("$`\"\\", s[i+1]) >= 0) {
			i++
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
