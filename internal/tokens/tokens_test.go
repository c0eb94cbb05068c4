package tokens

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
	"pgregory.net/rapid"

	"github.com/skillpack/skillpack/internal/testenv"
)

var oracle = sync.OnceValues(func() (*tiktoken.Tiktoken, error) {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	return tiktoken.GetEncoding(tiktoken.MODEL_O200K_BASE)
})

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func checkAgainstOracle(t failer, text string) {
	t.Helper()
	encoding, err := oracle()
	if err != nil {
		t.Fatalf("loading tiktoken: %v", err)
	}
	if got, want := Count([]byte(text)), len(encoding.EncodeOrdinary(text)); got != want {
		t.Fatalf("Count(%q) = %d, tiktoken counts %d", text, got, want)
	}
}

// fragments holds each class of character, and each edge of the pattern.
var fragments = []string{
	"a", "z", "the", "ing", "internationalization", "A", "Z", "HTTP", "Camel", "`", "{", "@", "[",
	"é", "É", "ß", "ǅ", "ʰ", "İ", "ſ", "привет", "Мир", "中", "文字", "の", "한글", "مرحبا", "हिन्दी", "𝐀", "𠀀",
	"\u0301", "\u093e", "\u20dd", "\ufe0f", "\U000e0100",
	"'", "'s", "'T", "'re", "'VE", "'m", "'Ll", "'d", "'l", "'r", "’s",
	"0", "12", "3456", "²", "Ⅷ", "٣", "𝟗",
	" ", "  ", "\t", "\n", "\r", "\r\n", "\n \n", "\v", "\f", "\u0085", "\u00a0", "\u2028", "\u3000",
	".", "/", "//", "-", "---", "**", "|", "#", "_", "—", "─", "🙂", "\u200b", "\ufeff", "\ufffd", "\x00", "\x1c", "\x7f",
	"\xff", "\xc3", "\xe4\xb8", "\xed\xa0\x80", "<|endoftext|>",
}

func TestEveryTwoFragments(t *testing.T) {
	for _, a := range fragments {
		for _, b := range fragments {
			checkAgainstOracle(t, a+b)
			checkAgainstOracle(t, "we "+a+b+" and enough after it for the fast paths")
		}
	}
}

func TestRandomText(t *testing.T) {
	fragment := rapid.OneOf(rapid.SampledFrom(fragments), rapid.SampledFrom(fragments), rapid.StringN(1, 3, -1))
	testenv.Property(t, func(t *rapid.T) {
		checkAgainstOracle(t, strings.Join(rapid.SliceOfN(fragment, 50, 400).Draw(t, "fragments"), ""))
	})
}

func TestLongPieces(t *testing.T) {
	alphabets := []string{"a", "ab", "etaoinshr", "ACGT", " ", " \t", " \n", "-", "-|:", "=*#", "─│┼", "中文字的一是"}
	testenv.Property(t, func(t *rapid.T) {
		alphabet := rapid.SampledFrom(alphabets).Draw(t, "alphabet")
		size := rapid.IntRange(1, 600).Draw(t, "size")
		checkAgainstOracle(t, rapid.StringOfN(rapid.RuneFrom([]rune(alphabet)), size, size, -1).Draw(t, "piece"))
	})
}

// The oracle is quadratic, but "aaaaaaaa" is known to be the longest token of its kind.
func TestHugeWord(t *testing.T) {
	if got := Count(bytes.Repeat([]byte("a"), 300_000)); got != 300_000/8 {
		t.Errorf("Count = %d, want %d", got, 300_000/8)
	}
}

// sample returns this package's source, a mix of prose and code.
func sample(tb testing.TB) []byte {
	tb.Helper()
	names, err := filepath.Glob("*.go")
	if err != nil {
		tb.Fatal(err)
	}
	var text []byte
	for _, name := range names {
		source, err := os.ReadFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		text = append(text, source...)
	}
	return text
}

func TestConcurrentCounts(t *testing.T) {
	text := sample(t)
	checkAgainstOracle(t, string(text))
	want := Count(text)
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() {
			if got := Count(text); got != want {
				t.Errorf("Count = %d, want %d", got, want)
			}
		})
	}
	group.Wait()
}

func TestWarmCounterDoesNotAllocate(t *testing.T) {
	text, c := append(sample(t), strings.Repeat("-|", 200)...), new(counter)
	if allocs := testing.AllocsPerRun(5, func() { c.count(text) }); allocs != 0 {
		t.Errorf("%v allocations per count", allocs)
	}
}

func FuzzCount(f *testing.F) {
	f.Add("")
	f.Add(strings.Join(fragments, ""))
	f.Add("I'd say THEY'RE 12345 naïve\n \n  /path/to\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		checkAgainstOracle(t, text[:min(len(text), 4096)])
	})
}

func BenchmarkCount(b *testing.B) {
	source := sample(b)
	for name, text := range map[string][]byte{"source": source, "huge-word": bytes.Repeat([]byte("abc"), 100_000)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Count(text)
			}
		})
	}
}

func TestWithinAgreesWithCount(t *testing.T) {
	text := sample(t)
	for _, text := range [][]byte{text[:0], text[:100], text[:min(len(text), 20_000)]} {
		if count := Count(text); !Within(text, count) || Within(text, count-1) || !Within(text, 2*count) {
			t.Errorf("wrong about %d tokens", count)
		}
	}
}

// TestRealSkills checks the Markdown in the folder SKILLPACK_CORPUS, or else in the built-in pack's source.
func TestRealSkills(t *testing.T) {
	files, checked := os.DirFS(cmp.Or(os.Getenv("SKILLPACK_CORPUS"), "../../catalog/languages/go")), 0
	err := doublestar.GlobWalk(files, "**/*.md", func(name string, _ fs.DirEntry) error {
		text, err := fs.ReadFile(files, name)
		checkAgainstOracle(t, string(text))
		checked++
		return err
	}, doublestar.WithFilesOnly())
	if t.Log(checked, "files"); err != nil || checked == 0 {
		t.Fatal(checked, err)
	}
}
