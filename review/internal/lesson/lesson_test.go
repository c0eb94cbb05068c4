package lesson

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillpack/skillpack/internal/testenv"
)

func checker(t testing.TB) Checker {
	t.Helper()
	var pages []string
	pack := os.DirFS("../../../catalog")
	err := fs.WalkDir(pack, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			data, err := fs.ReadFile(pack, name)
			pages = append(pages, string(data))
			return err
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return Checker{Public: NewVocabulary(pages), Names: []string{"quillon-pay", "Marta Oyelaran", "Marta", "Oyelaran", "server", "internal/till/refund.go"}}
}

func TestEachKindIsRefused(t *testing.T) {
	c := checker(t)
	for kind, lessons := range map[string][]string{
		Name: {
			"In quillon-pay the guard was missing.", "Wrap `QuillonPayClient` too.", "Read `QUILLON_PAY_URL` once.", "Ask marta.",
			"It was in `internal/till/refund.go`.", "This was found by Priya in the handler.", "Tobias found that the check ran late.",
			"At Initech the proxy strips it.", "Globex's gateway strips it.", "Acme Corp lost data.", "John Smith saw it.", "Thanks to @dkowal for this.",
			"See `/home/dkowal/src`.", `See C:\Users\dkowal\src.`, "In quillon\u200b-pay it failed.", "It hit the ACME Inc team.",
			"The check that\nZenobia wrote came late.", "It was reported by sarah at northwind.",
		},
		Domain: {
			"It called api.initech.com first.", "Post to https://billing.initech.shop/v1.", "`db01.prod.internal` trusts it.", "Try initech[.]io.",
			"```go\nget(\"initech.se\")\n```", "See INITECH.COM now.", "It calls http://till-prod/refund.", "See github.com/initech/till.", "See ｉｎｉｔｅｃｈ．ｃｏｍ now.",
			"Its host is initech.co.uk.", "It is on bücher.ch.", "Use pay.initech.test.", "Use `initech.example`.", "Use billing.example.com.",
		},
		Address: {
			"Mail d.kowal@initech.com.", "Mail d.kowal@example.com.", "It trusts 203.0.113.7.", "The host 10.42.7.19 trusts it.", "It allows 10.42.0.0/16.", "It binds [fd12:3456:789a::1]:80.", "From 3c:22:fb:10:aa:09 only.",
			"Call +44 20 7946 0958.", "Call (415) 555-0132.", "At 12 Larch Hill Road it rained.", "It reads s3://till-exports/a.",
		},
		AccountID: {
			"The account 123456789012 owns it.", "Use arn:aws:iam::210987654321:role/deploy.", "For tenant 3f2b8c1e-9a47-4d2e-b6f1-0c5d7e8a9b10 only.",
			"It charged acct_1Nv0FGQ9RKHg.", "With `customer_id=48213` it failed.", "In projects/till-483920 it is open.", "It is 1234-5678-9012 there.",
		},
		Credential: {
			"It held ghp" + "_R8vKq2LmZ7xT4bNw9YcJ5hDs3FgA6uEp1WoX.", "It had `password = \"hunter2!\"`.", "Use postgres://app:hunter2x@localhost/db.",
			"It was q8Zr2LmX7vT4bN9wYc5JhD3sFg6A then.", "The password was Tr0ub4dor&3 in the file.",
		},
	} {
		for _, lesson := range lessons {
			found := c.Check("Check first.\n\n" + lesson)
			if !slices.ContainsFunc(found, func(d Detail) bool { return d.Kind == kind && d.Line >= 3 }) {
				t.Errorf("%q: got %+v, want a %s", lesson, found, kind)
			} else if kind == Credential && found[0].Text != "[redacted]" {
				t.Errorf("%q: the credential is repeated in %+v", lesson, found)
			}
		}
	}
}

func TestGeneralLessonsPass(t *testing.T) {
	c := checker(t)
	for _, lesson := range []string{
		"# Redirects Carry Custom Headers\n\nGo's `net/http` drops Authorization on a redirect to another host, but keeps X-Api-Key. Set `CheckRedirect`.",
		"Sibling routes drift. When Django or Express gains a guard on one, compare `req.user.id` and `user.name` on all, in main.py and app.rs too.",
		"Block 169.254.169.254, 127.0.0.1, `::1` and 10.0.0.0/8 after DNS, not before. Test with https://api.example.com and evil.test.",
		"Mail to admin@example.com is normalised twice (CWE-178, CVE-2024-45336, since Go 1.22.5, on 2025-01-16 at 12:30:45).",
		"Cap the body at 10000000 bytes; 2147483647 overflows. Use `std::fs::canonicalize`, `os.Root` and `@PreAuthorize`.",
		"The server trusts the client's token. Tokens, e.g. JWTs, expire, i.e. they need a clock.\n\n- Yesterday's key still works.\n1. Rotate it.",
		"```go\nif err := db.QueryRow(q, user.ID).Scan(&row.Name); err != nil {\n\treturn ErrZenith\n}\n```",
		"Envoy and PostgreSQL each parse req.user.name their own way.",
		"A check-then-act race needs a transaction. Webhooks from a payment provider are replayed, so store the event id. Node.js keeps it.",
	} {
		if found := c.Check(lesson); len(found) > 0 {
			t.Errorf("%q: got %+v", lesson, found)
		}
	}
}

func TestUserCanOverruleOnlyGuesses(t *testing.T) {
	c := checker(t)
	c.Allowed, c.Private = []string{"zuplo", "zuplo.com", "Marta", "10.42.7.19"}, []string{"gateway"}
	var refused []string
	for _, d := range c.Check("The Zuplo gateway at zuplo.com let Marta reach 10.42.7.19.") {
		refused = append(refused, d.Text)
	}
	if want := []string{"gateway", "Marta", "10.42.7.19"}; !slices.Equal(refused, want) {
		t.Errorf("got %q, want %q", refused, want)
	}
}

func TestNamesComeFromTheRepository(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "till")
	testenv.Commit(t, dir, "first", map[string]string{"go.mod": "module example.com/bluebird\n", "web/package.json": "{\n  \"name\": \"@kestrel/shop\"\n}\n"})
	testenv.Git(t, dir, "commit", "--allow-empty", "-m", "second", "--author", "Marta Oyelaran <moye@example.com>")
	testenv.Git(t, dir, "remote", "add", "origin", "git@github.com:quillon/pay.git")
	names := Names(t.Context(), dir, []string{"go.mod", "web/package.json"}, []string{"main.go", "web/cart.js"})
	for _, want := range strings.Fields("till bluebird kestrel Oyelaran moye quillon pay web/cart.js") {
		if !slices.Contains(names, want) {
			t.Errorf("%s is not among %q", want, names)
		}
	}
}

func FuzzCheck(f *testing.F) {
	c := checker(f)
	f.Add("# A\n`b` Éa's x.io\n```\n1::2")
	f.Fuzz(func(t *testing.T, text string) {
		if len(c.Check(strings.ToValidUTF8(text, "")+"\n\n10.42.7.19\n")) == 0 {
			t.Error("the address was missed")
		}
	})
}
