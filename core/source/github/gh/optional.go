package gh

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// optionalsNamedIn returns the optional fields that a "no such field" error is about.
func (r Request) optionalsNamedIn(e gjson.Result) (named []string) {
	field, typeName := e.Get("extensions.fieldName").Str, e.Get("extensions.typeName").Str
	if e.Get("extensions.code").Str != "undefinedField" {
		said := e.Get("message").Str
		quoted := strings.FieldsFunc(said, func(r rune) bool { return r == '"' || r == '\'' })
		isAboutField := strings.HasPrefix(said, "Cannot query field") || strings.Contains(said, "doesn't exist on type")
		if len(quoted) < 2 || !isAboutField {
			return nil
		}
		field, typeName = quoted[1], ""
	}
	for _, optional := range r.optionals {
		if optional == typeName+"."+field || typeName == "" && strings.HasSuffix(optional, "."+field) {
			named = append(named, optional)
		}
	}
	return named
}

// extraAt returns the extra in which an error's path ends or through which it leads, or "". isAlone is set if data
// lacks only that. An error on a field that cannot be null takes the object around it along.
func (r Request) extraAt(path []gjson.Result, data gjson.Result) (extra string, isAlone bool) {
	isExtra := func(step gjson.Result) bool { return slices.Contains(r.extras, step.Str) }
	if len(path) == 0 || !slices.ContainsFunc(path[1:], isExtra) { // the first step is an alias of ours
		return "", false
	}
	i := 1 + slices.IndexFunc(path[1:], isExtra)
	var steps []string
	for _, step := range path[:i+1] {
		steps = append(steps, gjson.Escape(step.String()))
	}
	return path[i].Str, data.Get(strings.Join(steps, ".")).Raw == "null"
}
