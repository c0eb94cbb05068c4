package config

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"
)

const schemaPath = "../../schemas/skillpack.schema.json"

func TestTheSchemaAndTheReaderAgree(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	builtin, err := os.ReadFile("../../catalog/skillpack.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		string(builtin): "",
		"lint: {ignore: vendor, targets: [spec], baseline: b.json, rules: {a: 'off'}, paths: {x: {rules: {a: error}}}}": "",
		"{name: a, extends: builtin, exclude: [b], targets: zip, version: 1.0}":                                         "",
		"format: 2":                           "upgrade skillpack",
		"name: Team Skills":                   "lower-case",
		"budget: {body: 1}":                   `did you mean "budgets"?`,
		"budgets: {body: 0}":                  "above 0",
		"budgets: {body: many}":               "whole number",
		"budgets: {paths: {a: {listing: 1}}}": `unknown key "listing"`,
		"targets: [cursor]":                   "choose from",
		"lint: {rules: {a: loud}}":            "unknown level",
	} {
		if _, err := Parse(FileName, []byte(text)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); (err == nil) != (want == "") {
			t.Errorf("%s: the schema says %v", text, err)
		}
	}
}

func TestTheSchemaHasEveryKey(t *testing.T) {
	type object struct{ Properties map[string]object }
	var schema object
	data, err := os.ReadFile(schemaPath)
	if err != nil || json.Unmarshal(data, &schema) != nil {
		t.Fatal("cannot read the schema", err)
	}
	var check func(reflect.Type, object)
	check = func(settings reflect.Type, described object) {
		for _, field := range reflect.VisibleFields(settings) {
			key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			if slices.Contains([]string{"", "-"}, key) {
				continue
			}
			if _, ok := described.Properties[key]; !ok {
				t.Errorf("the schema lacks %s of %s", key, settings)
			} else if field.Type.Kind() == reflect.Struct {
				check(field.Type, described.Properties[key])
			}
		}
	}
	check(reflect.TypeFor[Config](), schema)
}

func TestBudgetsByPathAndInheritance(t *testing.T) {
	base, _ := Parse(FileName, []byte("budgets: {metadata: 9, listing: 50, paths: {phases/*: {body: 1}, phases/verify: {body: 2}}}"))
	team, _ := Parse(FileName, []byte("budgets: {body: 7, paths: {./phases/report/: {body: 3}}}"))
	budgets := team.Budgets.Over(base.Budgets)
	for path, body := range map[string]int{"phases/find": 1, "phases/verify": 2, "phases/report": 3, "skills/a": 7} {
		if got := budgets.For(path); got != (Limits{Metadata: 9, Body: body}) {
			t.Errorf("%s: %+v", path, got)
		}
	}
	if budgets.Listing != 0 {
		t.Error("the listing budget was inherited")
	}
}
