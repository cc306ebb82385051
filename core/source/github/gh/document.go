package gh

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
)

// Selection writes the fields of a query.
type Selection func(*Document) string

// Fields is the Selection that needs no variable and no optional field.
func Fields(fields string) Selection { return func(*Document) string { return fields } }

// Document is a query being written. Values only ever enter it as variables.
type Document struct {
	client       *Client
	declarations []string
	values       map[string]any
	optionals    []string
	extras       []string
}

// Variable declares name and returns "$name".
func (d *Document) Variable(name, graphQLType string, value any) string {
	if _, isDeclared := d.values[name]; !isDeclared {
		d.declarations = append(d.declarations, "$"+name+":"+graphQLType)
		d.values[name] = value
	}
	return "$" + name
}

// Optional selects those of fields that the server is not known to lack, as an older Enterprise server may.
func (d *Document) Optional(typeName string, fields ...string) string {
	var kept []string
	for _, field := range fields {
		if !d.client.Lacks(typeName + "." + field) {
			kept = append(kept, field)
			d.optionals = append(d.optionals, typeName+"."+field)
		}
	}
	return strings.Join(kept, " ")
}

// OptionalObject is Optional for a field that has fields of its own. It may have arguments.
func (d *Document) OptionalObject(typeName, field string, inside Selection) string {
	name, _, _ := strings.Cut(field, "(")
	if d.Optional(typeName, name) == "" {
		return ""
	}
	return field + "{" + inside(d) + "}"
}

// InRepo selects fields of a repository.
func (d *Document) InRepo(repo model.Repo, fields string) string {
	owner, name := d.Variable("owner", "String!", repo.Owner), d.Variable("name", "String!", repo.Name)
	return fmt.Sprintf("repository(owner:%s,name:%s){%s}", owner, name, fields)
}

// InPull selects fields of a pull request, and the URL that Renamed needs.
func (d *Document) InPull(ref model.Ref, fields string) string {
	return d.InRepo(ref.Repo, fmt.Sprintf("url pullRequest(number:%s){%s}", d.Variable("number", "Int!", ref.Number), fields))
}

// Renamed gives ref the name that its repository has in an answer to InPull, as GraphQL answers under an old name too.
func (r Result) Renamed(ref model.Ref) model.Ref {
	if now, _, ok := ParseRemote(r.Data.Get("repository.url").Str); ok {
		ref.Owner, ref.Name = now.Owner, now.Name
	}
	return ref
}

// Request is a document that has been written. Its JSON form is what GitHub is sent.
type Request struct {
	Query     string         `json:"query"`
	Variables map[string]any `json:"variables"`

	selected  string
	optionals []string
	extras    []string
}

// Compose writes a request with a header such as "query Pull".
func (c *Client) Compose(header string, selection Selection) Request {
	d := &Document{client: c, values: map[string]any{}}
	selected := selection(d)
	if len(d.declarations) > 0 {
		header += "(" + strings.Join(d.declarations, ",") + ")"
	}
	return Request{header + "{" + selected + "}", d.values, selected, d.optionals, d.extras}
}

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
