package scan

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillpack/skillpack/internal/matrix"
	"github.com/skillpack/skillpack/internal/testenv"
)

func script(t *testing.T, name, output, text string) matrix.Scanner {
	t.Helper()
	testenv.Need(t, "sh")
	return matrix.Scanner{Name: name, Output: output, Run: []string{"sh", "{{scratch}}/s.sh"}, Files: map[string]string{"s.sh": text}}
}

func pack(scanners ...matrix.Scanner) *matrix.Source { return &matrix.Source{Scanners: scanners} }

func TestStatusComesFromOutput(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"a.txt": "one\n"})
	for _, c := range []struct {
		output, script string
		status         Status
		reason         string
	}{
		{"lines", "true", Ran, ""},
		{"lines", "rm a.txt; touch b.txt; echo a.txt:1: x; exit 1", Ran, ""},
		{"lines", "echo cannot start >&2; exit 1", Failed, "cannot start"},
		{"lines", "echo a.txt:1: x; exit 2", Partial, "exit 2"},
		{"lines", "echo skipped a.txt >&2", Partial, "skipped a.txt"},
		{"lines", "echo 'a.txt:1: x [skipped]'; exit 1", Partial, "a.txt:1: x [skipped]"},
		{"lines", "echo bad key " + token + " >&2; kill -9 $$", Failed, "bad key"},
		{"sarif", "true", Failed, "not in the sarif format"},
		{"sarif", `echo '{"runs": [{"results": []}]}'`, Ran, ""},
		{"sarif", `echo '{"runs": [{"results": ['`, Failed, "not in the sarif format"},
	} {
		scanner := script(t, "check", c.output, c.script)
		scanner.Exit, scanner.Incomplete = []int{1}, []string{"skipped"}
		expect(t, scanOne(t, dir, pack(scanner), "check", Options{}), c.status, c.reason)
	}
	slow := pack(script(t, "slow", "lines", "sleep 600"))
	expect(t, scanOne(t, dir, slow, "slow", Options{Timeout: 100 * time.Millisecond}), Failed, "timed out")
}

func TestScannersRunTogether(t *testing.T) {
	meet := filepath.ToSlash(t.TempDir())
	wait := func(mine, other string) matrix.Scanner {
		return script(t, mine, "lines", fmt.Sprintf("cd '%s'; touch %s; until [ -e %s ]; do sleep 0.05; done", meet, mine, other))
	}
	results, err := Run(t.Context(), t.TempDir(), pack(wait("a", "b"), wait("b", "a")), Options{Timeout: time.Minute})
	if err != nil || results[0].Status != Ran || results[1].Status != Ran {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestWhichScannersRun(t *testing.T) {
	src := pack()
	for name, when := range map[string]string{"a": "", "b": matrix.WhenInstalled, "c": matrix.WhenRequested, "d": matrix.WhenMust, "e": ""} {
		src.Scanners = append(src.Scanners, matrix.Scanner{Name: name, When: when, Run: []string{"no-such-program"}})
		if name == "e" {
			src.Scanners[len(src.Scanners)-1].Needs = []string{"*.none"}
		}
	}
	for want, opts := range map[string]Options{"abd": {}, "abcd": {With: []string{"c"}}, "cd": {Only: []string{"c"}}} {
		results, err := Run(t.Context(), t.TempDir(), src, opts)
		if err != nil || len(results) != len(want) {
			t.Fatalf("%+v: got %+v, %v", opts, results, err)
		}
		for _, r := range results {
			if !strings.Contains(want, r.Tool) {
				t.Errorf("%+v ran %s", opts, r.Tool)
			}
		}
	}
	for _, opts := range []Options{{Only: []string{"f"}}, {Databases: map[string]string{"a": "."}}, {Paths: []string{".."}}, {Paths: []string{"none"}}} {
		if _, err := Run(t.Context(), t.TempDir(), src, opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
}

func TestIDsSurviveMovedLines(t *testing.T) {
	src := pack(script(t, "raw", "lines", "grep -rn Raw . | cut -d: -f1,2 | sed 's/$/: raw query (CWE-89) [sql\\/raw]/'"))
	dir := testenv.Folder(t, map[string]string{"a/x.go": "Raw(a)\nRaw(b)\nRaw(b)\n", "ab/y.go": "Raw(c)\n"})
	before := scanOne(t, dir, src, "raw", Options{Paths: []string{"./a/"}}).Candidates
	testenv.WriteFiles(t, dir, map[string]string{"a/x.go": "Raw(new)\n\nRaw(a)\nRaw(b)\nRaw(b)\n"})
	after := scanOne(t, dir, src, "raw", Options{}).Candidates
	if len(before) != 3 || len(after) != 5 || before[1].ID == before[2].ID || fmt.Sprint(before[0].CWE) != "[89]" || before[0].Rule != "sql/raw" {
		t.Fatalf("got %+v, then %+v", before, after)
	}
	for i, c := range before {
		if c.ID != after[i+1].ID {
			t.Errorf("%+v became %+v", c, after[i+1])
		}
	}
}

func TestTheCopyHoldsNothingFromOutside(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"bin/helper": "#!/bin/sh\necho ran\n", ".python-version": "x"})
	if err := os.Symlink(testenv.Folder(t, map[string]string{"private": ""}), filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	scanner := script(t, "look", "lines", "helper 2>/dev/null; find -L . -type f")
	scanner.Each = "helper-is-at-the-root"
	t.Setenv("PATH", os.Getenv("PATH")+string(filepath.ListSeparator)+"bin")
	if r := scanOne(t, dir, pack(scanner), "look", Options{}); len(r.Candidates) != 1 || r.Candidates[0].Message != "./bin/helper" {
		t.Errorf("got %+v", r)
	}
}

func TestOfflineByDefault(t *testing.T) {
	scanner := script(t, "env", "lines", `echo "$* $GOPROXY ${HTTPS_PROXY%:*}"`)
	scanner.Offline, scanner.Online = []string{"--cached"}, []string{"--fetch"}
	t.Setenv("GOPROXY", "mine")
	t.Setenv("HTTPS_PROXY", "")
	if got := scanOne(t, t.TempDir(), pack(scanner), "env", Options{}).Candidates[0]; got.Message != "--cached off http://127.0.0.1" {
		t.Errorf("offline: got %+v", got)
	}
	if got := scanOne(t, t.TempDir(), pack(scanner), "env", Options{Online: true}).Candidates[0]; got.Message != "--fetch mine" {
		t.Errorf("online: got %+v", got)
	}

	proxy, err := refuseNetwork(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer proxy.close()
	address, _ := url.Parse(proxy.url)
	client := http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(address)}}
	response, err := client.Get(proxy.url)
	if err != nil || response.StatusCode != http.StatusForbidden {
		t.Fatalf("got %v, %v", response, err)
	}
	_ = response.Body.Close()
}
