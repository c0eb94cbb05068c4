package scope

import (
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/profile"
)

var repository = map[string]string{
	"go/routes.go":       "package main\n\nimport \"net/http\"\n\nfunc routes(mux *http.ServeMux) {\n\tmux.HandleFunc(\"GET /a\", showA)\n\tmux.HandleFunc(\"GET /b\", showB)\n}\n",
	"go/a.go":            "package main\n\nimport (\n\t\"errors\"\n\t\"x/go/store\"\n)\n\nfunc showA() {\n\tstore.Load()\n\terrors.New(\"run the export\")\n}\n",
	"go/b.go":            "package main\n\nfunc showB() {\n\tif !admin {\n\t\treturn\n\t}\n\texport()\n}\n",
	"go/old code.go":     "package main\n\nfunc export() {\n\trun()\n}\n",
	"go/run.go":          "package main\n\nfunc run() {\n}\n",
	"go/store/store.go":  "package store\n\nfunc Load() {\n\tvalid.Match()\n}\n\nfunc New() {\n\tprepare()\n}\n",
	"go/store/valid.go":  "package store\n\n// Digits.\nvar valid = compile(`^\\d+$`)\n",
	"py/app.py":          "from flask import Flask\nfrom . import shell as sh\n\n@app.route('/p')\ndef page():\n    return sh.call()\n\n@app.route('/q')\ndef other():\n    return 1\n",
	"py/shell.py":        "def call():\n    return 1\n",
	"js/server.js":       "const express = require('express')\nconst { lookUp } = require('./users')\n\napp.get('/u', (req, res) => {\n  const user = lookUp(req)\n})\napp.use(guard)\napp.get('/v', (req, res) => {\n  res.end()\n})\n",
	"js/users.js":        "exports.lookUp = function (req) {\n  return 1\n}\n",
	"go/disk/disk.go":    "package disk\n\nfunc (d *Disk) Save() {\n}\n\nfunc (d *Disk) Size() {\n}\n\nfunc tidy() {\n}\n",
	"py/lib/star.py":     "def starred():\n    return 1\n",
	"Dockerfile":         "FROM scratch\n",
	"go/routes_test.go":  "package main\n",
	"docs/security/x.md": "Notes.\n",
}

func TestAChangeIsWidenedToWhatItReaches(t *testing.T) {
	pack, err := matrix.Open(matrix.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	testenv.Commit(t, dir, "First", repository)
	for _, c := range []struct{ name, file, old, new, want string }{
		{"a new route to old code", "go/routes.go", "showB)\n", "showB)\n\tmux.HandleFunc(\"GET /c\", export)\n", "go/routes.go | go/old code.go, go/run.go | GET /c"},
		{"a guard for all routes", "go/routes.go", "ServeMux) {\n", "ServeMux) {\n\tmux.Use(guard)\n", "go/routes.go |  | GET /a, GET /b"},
		{"a guard deleted from between routes", "js/server.js", "app.use(guard)\n", "", "js/server.js | js/users.js | GET /u, GET /v"},
		{"a deleted guard", "go/b.go", "\tif !admin {\n\t\treturn\n\t}\n", "", "go/b.go | go/old code.go, go/routes.go, go/run.go | GET /b"},
		{"a name with a space", "go/old code.go", "run()", "run(1)", "go/old code.go | go/b.go, go/run.go | GET /b"},
		{"a constant", "go/store/valid.go", `\d+$`, `\d+`, "go/store/valid.go | go/store/store.go | GET /a"},
		{"a comment", "go/store/valid.go", "Digits", "Numbers", "go/store/valid.go |  | "},
		{"a namesake of a library's function", "go/store/store.go", "prepare()", "prepare(1)", "go/store/store.go |  | "},
		{"a module under an alias", "py/shell.py", "1", "2", "py/shell.py | py/app.py | ANY /p"},
		{"a helper of an inline handler", "js/users.js", "1", "2", "js/users.js | js/server.js | GET /u"},
		{"a file that is no code", "Dockerfile", "scratch", "debian", "Dockerfile |  | "},
		{"a new file", "go/new.go", "", "package main\n\nfunc init() {\n\trun()\n}\n", "go/new.go | go/run.go | "},
		{"a call through an interface", "go/run.go", "{\n", "{\n\tsink.Save()\n", "go/run.go | go/disk/disk.go, go/old code.go | GET /b"},
		{"namesakes out of reach", "go/run.go", "{\n", "{\n\tx.call(x.Size, Save, x.tidy())\n", "go/run.go | go/old code.go | GET /b"},
		{"an import of everything", "py/new.py", "", "from lib.star import *\n\nstarred()\n", "py/new.py | py/lib/star.py | "},
		{"a test", "go/routes_test.go", "main", "other", " |  | "},
		{"the memory", "docs/security/memory.json", "", "{}", " |  | "},
	} {
		testenv.WriteFiles(t, dir, map[string]string{c.file: strings.Replace(repository[c.file], c.old, c.new, 1)})
		p, err := profile.Build(t.Context(), dir, pack)
		if err != nil {
			t.Fatal(err)
		}
		s, err := Since(t.Context(), dir, p.Git.Head, nil, p)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(s.Changed, ", ") + " | " + strings.Join(s.Reached, ", ") + " | " + strings.Join(s.EntryPoints, ", "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
		testenv.Git(t, dir, "stash", "-q", "--include-untracked")
	}
}
