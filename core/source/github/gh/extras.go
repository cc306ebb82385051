package gh

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Extra is Optional for fields without which nothing is hidden or called ready. An error on one costs only that field.
func (d *Document) Extra(typeName string, fields ...string) string {
	fields = slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return slices.Contains(d.client.spoiled, field) })
	kept := d.Optional(typeName, fields...)
	d.extras = append(d.extras, strings.Fields(kept)...)
	return kept
}

// ExtraObject is Extra for a field that has fields of its own. It may have arguments.
func (d *Document) ExtraObject(typeName, field string, inside Selection) string {
	name, _, _ := strings.Cut(field, "(")
	if d.Extra(typeName, name) == "" {
		return ""
	}
	return field + "{" + inside(d) + "}"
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
