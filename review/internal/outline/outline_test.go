package outline

import (
	"fmt"
	"strings"
	"testing"
)

func TestFunctions(t *testing.T) {
	for text, want := range map[string]string{
		"import (\n\t\"os\"\n)\n\nfunc (s *T) A() {\n\tq := `\nSELECT 1`\n\tb := func() {\n\t}\n}\n\nfunc b() int { return 1 }\nvar c = 2\n": "A 5-10, b 12-12",
		"func long(\n\ta int,\n) {\nlabel:\n\tx()\n}\n":                                                                                     "long 1-6",
		"class V(Base):\n    @login_required\n    async def get(self):\n\n        f(1)\n    def put(s): pass\nx = g()\n":                    "get 2-5, put 6-6",
		"export const a = async (req) => {\n  b(req)\n}\napp.get('/', (q, r) => {\n  await c(q,\n    r)\n})\nclass K {\n  m(x) {\n  }\n}\n": "a 1-3, m 9-10",
		"class C {\n  private int n = f();\n  @Get\n  public List<T> all(int a)\n  {\n    if (a) {\n    }\n  }\n}\n":                        "all 3-8",
		"impl T {\n    pub(crate) async fn go(&self) {\n    }\n}\n":                                                                         "go 2-3",
		"class A\n  def self.show\n    x\n  end\nend\n":                                                                                     "show 2-4",
		"int decl(void);\n/*\n * see other(x)\n */\nstatic char *dup(const char *s)\n{\n\treturn 0;\n}\n":                                   "dup 5-8",
	} {
		var got []string
		for _, f := range Of(text).Functions {
			got = append(got, fmt.Sprintf("%s %d-%d", f.Name, f.First, f.Last))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s, in:\n%s", got, want, text)
		}
	}
}

func TestAroundALineInNoFunction(t *testing.T) {
	got := Of("name: x\njobs:\n  a:\n\n    run: y\non: push\n").Around(3)
	if got != (Block{"jobs:", 2, 5, 2}) {
		t.Errorf("got %+v", got)
	}
}

func FuzzAroundHoldsItsLine(f *testing.F) {
	f.Add("@a\nfunc a() {\n}\n)\n  x\nend", 3)
	f.Fuzz(func(t *testing.T, text string, n int) {
		if o := Of(text); n >= 1 && n <= len(o.Lines) && !o.Around(n).Holds(n) {
			t.Errorf("got %+v", o.Around(n))
		}
	})
}
