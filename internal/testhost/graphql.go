package testhost

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"copilot-review-reader/core/text/rawjson"
)

// Object is a node of GitHub's schema, or any other JSON object.
type Object = map[string]any

// Resolver is a field that is worked out only when it is selected.
type Resolver func(arguments Object) any

// Execute gives the data that a GraphQL request selects from root.
func Execute(request gjson.Result, root Object) any {
	document, err := parser.ParseQuery(&ast.Source{Input: request.Get("query").Str})
	if err != nil {
		panic(err)
	}
	variables, _ := request.Get("variables").Value().(Object)
	return selectFrom(root, document.Operations[0].SelectionSet, variables)
}

// selectFrom gives null for a field that value lacks.
func selectFrom(value any, selections ast.SelectionSet, variables map[string]any) any {
	switch value := value.(type) {
	case []Object:
		items := []any{}
		for _, item := range value {
			items = append(items, selectFrom(item, selections, variables))
		}
		return items
	case Object:
		selected := Object{}
		selectInto(selected, value, selections, variables)
		return selected
	}
	return value
}

func selectInto(selected, from Object, selections ast.SelectionSet, variables map[string]any) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if from["__typename"] == s.TypeCondition || s.TypeCondition == "Actor" {
				selectInto(selected, from, s.SelectionSet, variables)
			}
		case *ast.Field:
			value := from[s.Name]
			if resolve, isLazy := value.(Resolver); isLazy {
				arguments := map[string]any{}
				for _, argument := range s.Arguments {
					arguments[argument.Name], _ = argument.Value.Value(variables)
				}
				value = resolve(arguments)
			}
			selected[s.Alias] = selectFrom(value, s.SelectionSet, variables)
		}
	}
}

// Connection is a list of one page.
func Connection[T any](items []T, node func(T) Object) Object {
	nodes := []Object{}
	for _, item := range items {
		nodes = append(nodes, node(item))
	}
	return Object{"nodes": nodes, "totalCount": len(nodes), "pageInfo": Object{"hasNextPage": false}}
}

// ListOf is a Connection of these nodes.
func ListOf(nodes ...Object) Object {
	return Connection(nodes, func(node Object) Object { return node })
}

// Actor is an account. The login of a bot ends in "[bot]", and "" stands for none.
func Actor(login string) any {
	if login == "" {
		return nil
	}
	if name, isBot := strings.CutSuffix(login, "[bot]"); isBot {
		return Object{"__typename": "Bot", "login": name}
	}
	return Object{"__typename": "User", "login": login}
}

// InputOf reads a field of a mutation's input.
func InputOf(arguments Object, name string) string {
	return fmt.Sprint(arguments["input"].(Object)[name])
}

// Reply is what `gh api --include` prints for an answer of GitHub's.
func Reply(status int, body any) Object {
	return Output(fmt.Sprintf("HTTP/1.1 %d\r\nContent-Type: application/json\r\n\r\n%s", status, rawjson.Compact(body)))
}
