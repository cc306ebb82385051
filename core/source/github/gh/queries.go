package gh

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// Queries is the operations and fragments of some .graphql files. Besides GraphQL's own @include, they may use these
// directives. All are settled here, so GitHub sees none of them.
//
//   - @optional(on: "Type") marks a field that an older Enterprise server may lack. It is left out once that is known.
//   - @extra(on: "Type") is @optional for a field without which nothing is hidden or called ready. An error on one costs
//     only that field.
//   - @ifServer(has: "Type.field") and @ifServer(lacks: "Type.field") make a field depend on an optional one.
//   - @each repeats a field for each value of the Each variables in its arguments. Its alias and those variables get
//     the index as a suffix.
//
// An argument whose variable is not given is left out. $size is the size of a page. The client gives it, and a caller can only
// lower it. At its last size the client also shortens the lists of a fixed length, so one that must be whole needs its
// totalCount.
type Queries func() *ast.QueryDocument

// ParseQueries parses the files when a query is first needed.
func ParseQueries(files fs.FS, pattern string) Queries {
	return sync.OnceValue(func() *ast.QueryDocument {
		var all strings.Builder
		names, _ := fs.Glob(files, pattern)
		for _, name := range names {
			source, _ := fs.ReadFile(files, name)
			all.Write(source)
		}
		document, err := parser.ParseQuery(&ast.Source{Input: all.String()})
		if err != nil {
			panic(err) // the files are part of the program
		}
		return document
	})
}

// Variables are the only way in which values enter a query.
type Variables map[string]any

// Each is the value of a variable for @each.
type Each []string

// With returns a copy of v with more variables.
func (v Variables) With(more Variables) Variables {
	all := Variables{}
	maps.Copy(all, v)
	maps.Copy(all, more)
	return all
}

// Request is an operation as it goes to one server. Its JSON form is what GitHub is sent.
type Request struct {
	Query     string    `json:"query"`
	Variables Variables `json:"variables"`

	selected []selected
	// optionals are given as "Type.field", and extras by their names alone.
	optionals, extras []string
	// body and declarations are the parts of Query.
	body         string
	declarations []string
	// lists counts the lists that GitHub must fetch if every page is full. It charges a point for each hundred.
	lists int
}

func operationText(name string, declarations []string, body string) string {
	if len(declarations) > 0 {
		name += "(" + strings.Join(declarations, ",") + ")"
	}
	return name + "{" + body + "}"
}

// Compose writes the named operation for this client's server, with its fragments in their places.
func (c *Client) Compose(name string, variables Variables) Request {
	return c.composePart("", name, variables)
}

// composePart puts prefix before each variable and top-level field, so that several operations can be joined.
func (c *Client) composePart(prefix, name string, variables Variables) Request {
	document := c.Queries()
	operation := document.Operations.ForName(name)
	w := &requestWriter{client: c, document: document, operation: operation, prefix: prefix, repeats: 1, Request: Request{Variables: Variables{}}}
	size, _ := variables["size"].(int)
	w.given = variables.With(Variables{"size": min(cmp.Or(size, pageSizes[0]), pageSizes[c.shrunk])})
	w.selected = w.writeSelections(operation.SelectionSet, "")
	w.body = w.text.String()
	w.Query = operationText(string(operation.Operation)+" "+name, w.declarations, w.body)
	return w.Request
}

// requestWriter makes one Request.
type requestWriter struct {
	Request
	client    *Client
	document  *ast.QueryDocument
	operation *ast.OperationDefinition
	given     Variables
	prefix    string
	text      strings.Builder
	// repeats is how often the field that is being written can occur in the answer.
	repeats int
}

// writeSelections returns the fields that an answer must then hold. parent is the field that they stand in.
func (w *requestWriter) writeSelections(selections ast.SelectionSet, parent string) (fields []selected) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.Field:
			if w.isWanted(s.Name, s.Directives) {
				fields = append(fields, w.writeRepeats(s, parent)...)
			}
		case *ast.FragmentSpread:
			if w.isWanted("", s.Directives) {
				fields = append(fields, w.writeSelections(w.document.Fragments.ForName(s.Name).SelectionSet, parent)...)
			}
		case *ast.InlineFragment:
			w.text.WriteString("... on " + s.TypeCondition + "{")
			inside := w.writeSelections(s.SelectionSet, parent)
			w.text.WriteString("}")
			// We know the type of what we ask for by id. Anywhere else, the fragment may not apply.
			if parent == "node" || parent == "object" {
				fields = append(fields, inside...)
			}
		}
	}
	return fields
}

// isWanted also notes an optional field that is asked for.
func (w *requestWriter) isWanted(field string, directives ast.DirectiveList) bool {
	for _, d := range directives {
		if d.Name == "each" {
			continue
		}
		argument, value := d.Arguments[0].Name, d.Arguments[0].Value.Raw
		switch d.Name {
		case "include":
			if w.given[value] != true {
				return false
			}
		case "ifServer":
			if w.client.Lacks(value) != (argument == "lacks") {
				return false
			}
		case "optional", "extra":
			if w.client.Lacks(value+"."+field) || d.Name == "extra" && slices.Contains(w.client.spoiled, field) {
				return false
			}
			w.optionals = append(w.optionals, value+"."+field)
			if d.Name == "extra" {
				w.extras = append(w.extras, field)
			}
		}
	}
	return true
}

func (w *requestWriter) writeRepeats(f *ast.Field, parent string) (fields []selected) {
	if f.Directives.ForName("each") == nil {
		return []selected{w.writeField(f, parent, f.Alias, 0)}
	}
	first := f.Arguments[0].Value
	if first.Kind == ast.ObjectValue {
		first = first.Children[0].Value
	}
	values, _ := w.given[first.Raw].(Each)
	for i := range values {
		fields = append(fields, w.writeField(f, parent, Indexed(f.Alias, i), i))
	}
	return fields
}

// Indexed is what @each makes of an alias or a variable.
func Indexed(name string, index int) string { return name + strconv.Itoa(index) }

func (w *requestWriter) writeField(f *ast.Field, parent, key string, index int) selected {
	alias := key
	if parent == "" {
		alias = w.prefix + key
	}
	if alias != f.Name {
		w.text.WriteString(alias + ":")
	}
	w.text.WriteString(f.Name)
	var arguments []string
	for _, argument := range f.Arguments {
		if argument.Value.Kind != ast.Variable || w.given[argument.Value.Raw] != nil {
			arguments = append(arguments, argument.Name+":"+w.valueOf(argument.Value, index))
		}
	}
	if arguments != nil {
		w.text.WriteString("(" + strings.Join(arguments, ",") + ")")
	}

	field := selected{key: key, name: f.Name, need: needs[f.Name]}
	if f.SelectionSet == nil {
		w.text.WriteString(" ")
		return field
	}
	outside := w.repeats
	if length, isList := w.lengthOf(f); isList {
		w.lists, w.repeats = w.lists+outside, outside*length
	}
	w.text.WriteString("{")
	field.fields = w.writeSelections(f.SelectionSet, f.Name)
	w.text.WriteString("}")
	w.repeats = outside
	return field
}

// lengthOf gives the most items that f asks for. A list that is only counted is one too.
func (w *requestWriter) lengthOf(f *ast.Field) (length int, isList bool) {
	if limit := cmp.Or(f.Arguments.ForName("first"), f.Arguments.ForName("last")); limit != nil {
		length, _ = strconv.Atoi(limit.Value.Raw)
		given, _ := w.given[limit.Value.Raw].(int)
		return cmp.Or(length, given), true
	}
	first, isField := f.SelectionSet[0].(*ast.Field)
	return 1, isField && first.Name == "totalCount"
}

// valueOf gives the text of an argument, and adds its variables to the request.
func (w *requestWriter) valueOf(v *ast.Value, index int) string {
	switch v.Kind {
	case ast.ObjectValue:
		var members []string
		for _, child := range v.Children {
			members = append(members, child.Name+":"+w.valueOf(child.Value, index))
		}
		return "{" + strings.Join(members, ",") + "}"
	case ast.Variable:
		name, value := w.prefix+v.Raw, w.given[v.Raw]
		if each, isEach := value.(Each); isEach {
			name, value = Indexed(name, index), each[index]
		}
		if w.Variables[name] == nil {
			w.Variables[name] = value
			w.declarations = append(w.declarations, "$"+name+":"+w.operation.VariableDefinitions.ForName(v.Raw).Type.String())
		}
		return "$" + name
	case ast.IntValue:
		if length, _ := strconv.Atoi(v.Raw); w.client.shrunk == len(pageSizes)-1 {
			return strconv.Itoa(min(length, longestLastList))
		}
	}
	return v.String()
}
