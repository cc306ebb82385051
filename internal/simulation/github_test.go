package simulation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"copilot-review-reader/core/text/rawjson"
)

// This file answers requests as GitHub would. schema_test.go has what they can select.

// resolver is a field that is worked out only when it is selected.
type resolver func(arguments map[string]any) any

func (w *world) serveGitHub(params gjson.Result) string {
	route, request := params.Get("args.1").Str, gjson.Parse(params.Get("stdin").Str)
	reply := object{}
	if route == "graphql" {
		document, err := parser.ParseQuery(&ast.Source{Input: request.Get("query").Str})
		if err != nil {
			w.t.Fatal(err)
		}
		variables, _ := request.Get("variables").Value().(map[string]any)
		reply["data"] = selectFrom(w.root(), document.Operations[0].SelectionSet, variables)
	} else {
		_, first, _ := strings.Cut(strings.TrimSuffix(route, "/replies"), "/comments/")
		w.checkWrite("pr:" + first)
		w.add(&post{author: user, body: request.Get("body").Str, thread: w.postsOf("pr:" + first)[0].thread})
	}
	w.nextID()
	w.lastAnsweredAt = w.now
	return "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n" + string(rawjson.Compact(reply))
}

// selectFrom gives null for a field that the simulator does not model.
func selectFrom(value any, selections ast.SelectionSet, variables map[string]any) any {
	switch value := value.(type) {
	case []object:
		items := []any{}
		for _, item := range value {
			items = append(items, selectFrom(item, selections, variables))
		}
		return items
	case object:
		selected := object{}
		selectInto(selected, value, selections, variables)
		return selected
	}
	return value
}

func selectInto(selected, from object, selections ast.SelectionSet, variables map[string]any) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if from["__typename"] == s.TypeCondition || s.TypeCondition == "Actor" {
				selectInto(selected, from, s.SelectionSet, variables)
			}
		case *ast.Field:
			value := from[s.Name]
			if resolve, isLazy := value.(resolver); isLazy {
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

func (w *world) root() object {
	return object{
		"repository":            resolver(func(map[string]any) any { return w.repositoryNode() }),
		"node":                  resolver(w.nodeWithID),
		"addComment":            resolver(w.addComment),
		"resolveReviewThread":   w.changeThread(user),
		"unresolveReviewThread": w.changeThread(""),
	}
}

func (w *world) nodeWithID(arguments map[string]any) any {
	if id, isJob := strings.CutPrefix(fmt.Sprint(arguments["id"]), "job"); isJob {
		return w.runWithID(id).node()
	}
	return w.threadWithID(arguments["id"]).node()
}

func (w *world) serveLog(params gjson.Result) string {
	_, id, _ := strings.Cut(strings.TrimSuffix(params.Get("args.1").Str, "/logs"), "/jobs/")
	return "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\n" + w.runWithID(id).log()
}

func (w *world) threadWithID(id any) *thread {
	return w.threads[slices.IndexFunc(w.threads, func(t *thread) bool { return t.nodeID() == id })]
}

func inputOf(arguments map[string]any, name string) string {
	return fmt.Sprint(arguments["input"].(map[string]any)[name])
}

func (w *world) changeThread(resolvedBy string) resolver {
	return func(arguments map[string]any) any {
		t := w.threadWithID(inputOf(arguments, "threadId"))
		if resolvedBy != "" {
			w.checkWrite(t.posts[0].commentID())
		}
		if resolvedBy == "" || t.resolvedBy == "" {
			t.resolvedBy = resolvedBy
		}
		return object{"thread": t.node()}
	}
}

var answeredID = regexp.MustCompile(`review-reader:reply (\S+)`)

func (w *world) addComment(arguments map[string]any) any {
	p := &post{author: user, body: inputOf(arguments, "body")}
	for _, match := range answeredID.FindAllStringSubmatch(p.body, -1) {
		w.checkWrite(match[1])
		p.refersTo = append(p.refersTo, w.postsOf(match[1])...)
	}
	p.quotable = p.body[strings.LastIndexByte(p.body, '\n')+1:]
	return object{"commentEdge": object{"node": w.add(p).node()}}
}
