package review

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"testing"

	infer "github.com/google/jsonschema-go/jsonschema"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillpack/skillpack/internal/testenv"
	"github.com/skillpack/skillpack/review/internal/memory"
	"github.com/skillpack/skillpack/review/internal/record"
	"github.com/skillpack/skillpack/review/internal/repo"
	"github.com/skillpack/skillpack/review/internal/result"
)

// The files that have a schema, by the schema's name.
var described = map[string]struct {
	file  string
	shape reflect.Type
}{
	"project-profile":   {"security-review/" + profileFile, reflect.TypeFor[Plan]()},
	"tool-results":      {"security-review/" + toolsFile, reflect.TypeFor[toolResults]()},
	"raw-findings":      {"security-review/" + rawFile, reflect.TypeFor[rawFindings]()},
	"verified-findings": {"security-review/" + verifiedFile, reflect.TypeFor[verifiedFindings]()},
	"report":            {reportPath + ".json", reflect.TypeFor[result.Result]()},
	"memory":            {repo.MemoryFile, reflect.TypeFor[memory.Memory]()},
}

func schemaPath(name string) string { return "../schemas/review-" + name + ".schema.json" }

func schemaOf(shape reflect.Type) *infer.Schema {
	records := &infer.Schema{Type: "array", Items: &infer.Schema{Ref: "review-record.schema.json"}}
	schema := must(infer.ForType(shape, &infer.ForOptions{TypeSchemas: map[reflect.Type]*infer.Schema{reflect.TypeFor[memory.Records](): records}}))
	addLimits(schema, shape)
	return schema
}

// addLimits adds what `add` enforces from the same struct tags.
func addLimits(schema *infer.Schema, shape reflect.Type) {
	switch shape.Kind() {
	case reflect.Pointer:
		addLimits(schema, shape.Elem())
	case reflect.Slice:
		addLimits(schema.Items, shape.Elem())
	case reflect.Struct:
		for _, f := range record.Fields(shape) {
			property := schema.Properties[f.Name]
			for _, word := range f.Enum {
				property.Enum = append(property.Enum, word)
			}
			if f.Max > 0 {
				property.Minimum, property.Maximum = new(1.0), new(float64(f.Max))
			}
			if f.Form == "id" && f.Type.Kind() == reflect.String {
				property.Pattern = record.IDPattern
			}
			addLimits(property, f.Type)
		}
	default:
	}
}

func TestSchemasAreCurrent(t *testing.T) {
	schemas := map[string]*infer.Schema{"record": {Title: "A record for skillpack review add"}}
	for _, kind := range record.Kinds() {
		one := schemaOf(reflect.TypeOf(record.New(kind)).Elem())
		one.Title, one.Properties["kind"].Const = kind, new(any(kind))
		schemas["record"].OneOf = append(schemas["record"].OneOf, one)
	}
	for name, d := range described {
		schemas[name] = schemaOf(d.shape)
		schemas[name].Title = d.file
	}
	for name, schema := range schemas {
		schema.Schema = "https://json-schema.org/draft/2020-12/schema"
		testenv.Golden(t, schemaPath(name), append(must(json.MarshalIndent(schema, "", "  ")), '\n'))
	}
}

func validate(name, text string) error {
	return jsonschema.NewCompiler().MustCompile(schemaPath(name)).Validate(must(jsonschema.UnmarshalJSON(bytes.NewBufferString(text))))
}

func TestRecordsAndFilesFitTheirSchemas(t *testing.T) {
	for _, kind := range record.Kinds() {
		for _, text := range record.Examples(kind) {
			if err := validate("record", text); err != nil {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
	for _, bad := range []object{hypothesis.with("id", "a b"), verdict.with("result", "maybe"), finding.with("factors", factors(0, 1, 1, 1)), evidence.with("severity", "high")} {
		if validate("record", jsonLines(bad)) == nil {
			t.Errorf("the schema takes %v", bad)
		}
	}
	r, id := reviewed(t, ReportOptions{})
	r.edit("main.go", "8080", "8081")
	r.start(StartOptions{})
	r.importSARIF()
	r.add(verdict.with("hypothesis", id), example("unknown"), example("dissent").with("findings", id).with("stance", "dissent"),
		object{"kind": "verdict", "candidates": []string{"gosec:G104", "gosec:G202"}, "result": "refuted", "reason": "Known."})
	r.coverAll()
	r.report(ReportOptions{Details: true})
	for name, d := range described {
		if err := validate(name, r.read(d.file)); err != nil {
			t.Errorf("%s: %v", d.file, err)
		}
	}
}

// testdata/format-1 is the library with one review behind it and another under way.
func format1(t *testing.T) trial {
	r := copyOf(t, "testdata/library")
	if err := os.CopyFS(r.dir, os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFormat1StillOpens(t *testing.T) {
	r := format1(t)
	got := r.report(ReportOptions{NoMemory: true})
	if len(got.Findings) != 1 || got.Findings[0].State != "open" || len(got.Precedents) != 1 || len(got.Dropped) != 2 {
		t.Errorf("got %+v", got)
	}
	r.write(repo.MemoryFile, "\ufeff"+string(bytes.ReplaceAll([]byte(r.read(repo.MemoryFile)), []byte("\n"), []byte("\r\n"))))
	r.contains(r.startAndPrint(StartOptions{}), "Precedent bound-values holds", "Refuted earlier", "Findings to recheck: "+got.Findings[0].ID)
}

func TestANewerFormatIsRefusedAndLeftAlone(t *testing.T) {
	for _, name := range []string{ledgerPath, "security-review/" + profileFile, "security-review/" + toolsFile, "security-review/" + pastFile, "security-review/" + privateFile, repo.MemoryFile} {
		r := format1(t)
		newer := string(bytes.Replace([]byte(r.read(name)), []byte("1"), []byte("2"), 1))
		r.write(name, newer)
		a, err := r.open().Assess(t.Context())
		if err == nil {
			err = r.open().Report(a, ReportOptions{})
		}
		if err == nil || r.read(name) != newer {
			t.Errorf("%s: got %v", name, err)
			continue
		}
		r.contains(err.Error(), "format 2")
	}
}

func TestADamagedMemoryIsNamed(t *testing.T) {
	for text, words := range map[string]string{
		"{\n\"format\": 1,\n<<<<<<< HEAD\n":                           "damaged at line 3",
		`{"format":2}`:                                                "format 2",
		`{"format":1,"precedents":[{"id":"a","rule":"b"}]}`:           `"reason" is missing`,
		`{"format":1,"findings":[{"id":"x","state":"open"}]}`:         "want an id such as",
		`{"format":1,"refuted":[{"records":[]}]}`:                     "lacks its hypothesis",
		`{"format":1,"refuted":[{"records":[null,{"kind":"note"}]}]}`: `"kind" is`,
	} {
		r := copyOf(t, "testdata/library")
		r.write(repo.MemoryFile, text)
		if _, err := Start(t.Context(), r.dir, StartOptions{}); err == nil {
			t.Errorf("%s was taken", text)
		} else {
			r.contains(err.Error(), repo.MemoryFile, words)
		}
	}
}
