package testhost

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/text/rawjson"
)

// User is who is signed in.
const User = "me"

// GitHub is every host at once, and what gh knows of them.
type GitHub struct {
	Pulls []*Pull
	// Parents maps a fork to its parent, and Renamed a repository's old name to its new one.
	Parents, Renamed map[string]string
	// Failing maps a top-level field of a query to the type of its error. With "" the field is null, and there is no error.
	Failing map[string]string
	// Logins lists the hosts besides github.com that gh has a login for. Picked is the URL that `gh repo view` gives, if any.
	Logins []string
	Picked string

	// Before runs when a request arrives, and may answer in GitHub's place. After may replace the answer once GitHub has acted.
	Before, After func(Request) any
	Requests      []Request
	// Writes has a line for each change that was made, such as "reply 1: Fixed." or "resolve 1".
	Writes []string

	lastID int
}

// Request is one through `gh api`.
type Request struct {
	// Name is that of a GraphQL operation, or a method and the last part of a route, such as "POST replies".
	Name, Host string
	Body       gjson.Result
}

// Pull is a pull request. Its zero value is the user's open number 7 in acme/widgets, from "topic" at Head into "main".
type Pull struct {
	Repository, HeadOwner, Author string
	Number                        int
	State, Branch, Head, Base     string
	// Commits are its own before the head.
	Commits               []string
	Threads               []*Thread
	Reviews, Conversation []*Post
	// Fields are given besides, or in place of the usual ones.
	Fields Object
}

// Thread is on some lines of a.js.
type Thread struct {
	StartLine, Line                        int
	Posts                                  []*Post
	IsResolved, CannotReply, CannotResolve bool
}

// Post is by a member unless it IsByOutsider. Its ID is also the minute of the morning in which it was written.
type Post struct {
	ID                  int
	Author, Body, State string
	IsByOutsider        bool
}

// NewThread is begun by a reviewer. Its line is also its post's ID.
func NewThread(line int, body string) *Thread {
	return &Thread{Line: line, Posts: []*Post{{ID: line, Author: "maya", Body: body}}}
}

// NewPost is later than any other.
func (g *GitHub) NewPost(author, body string) *Post {
	g.lastID = max(g.lastID, 200) + 1
	return &Post{ID: g.lastID, Author: author, Body: body}
}

// TakeRequests names those since it was last called.
func (g *GitHub) TakeRequests() (names []string) {
	for _, request := range g.Requests {
		names = append(names, request.Name)
	}
	g.Requests = nil
	return names
}

func (g *GitHub) answer(command gjson.Result) any {
	args := strings.Fields(argsOf(command))
	switch {
	case args[0] == "config" && slices.Contains(g.Logins, args[len(args)-1]):
		return Output(User + "\n")
	case args[0] == "repo" && g.Picked != "":
		return Output(string(rawjson.Compact(Object{"url": g.Picked})))
	case args[0] != "api":
		return Exit("none of the git remotes configured for this repository point to a known GitHub host.")
	}

	route := args[1]
	request := Request{Name: args[5] + " " + path.Base(route), Host: args[3], Body: gjson.Parse(command.Get("stdin").Str)}
	if route == "graphql" {
		request.Name = operationName.FindStringSubmatch(request.Body.Get("query").Str)[1]
	}
	g.Requests = append(g.Requests, request)
	if answer := call(g.Before, request); answer != nil {
		return answer
	}
	answer := g.serve(route, request)
	if replaced := call(g.After, request); replaced != nil {
		return replaced
	}
	return answer
}

var operationName = regexp.MustCompile(`^\w+ (\w+)`)

func call(hook func(Request) any, request Request) any {
	if hook == nil {
		return nil
	}
	return hook(request)
}

func (g *GitHub) serve(route string, request Request) Object {
	switch {
	case route == "graphql":
		return g.serveGraphQL(request)
	case request.Name != "POST replies":
		return Reply(404, Object{"message": "Not Found"})
	}
	id, body := path.Base(path.Dir(route)), request.Body.Get("body").Str
	t := g.thread(id)
	t.Posts = append(t.Posts, g.NewPost(User, body))
	g.Writes = append(g.Writes, "reply "+id+": "+body)
	return Reply(201, Object{})
}

func (g *GitHub) serveGraphQL(request Request) Object {
	data := Execute(request.Body, Object{
		"repository": Resolver(func(arguments Object) any {
			return g.repositoryNode(request.Host, fmt.Sprint(arguments["owner"], "/", arguments["name"]))
		}),
		"node":                  Resolver(func(arguments Object) any { return g.thread(fmt.Sprint(arguments["id"])).node() }),
		"addComment":            Resolver(g.addComment),
		"resolveReviewThread":   g.changeThread("resolve"),
		"unresolveReviewThread": g.changeThread("reopen"),
	}).(Object)
	reply := Object{"data": data}
	var problems []Object
	for field, value := range data {
		kind, fails := g.Failing[field]
		if fails {
			data[field] = nil
		} else if bytes.Contains(rawjson.Compact(value), []byte(`"pullRequest":null`)) {
			kind = "NOT_FOUND"
		}
		if kind != "" {
			problems = append(problems, Object{"type": kind, "path": []string{field}, "message": "No."})
			reply["errors"] = problems
		}
	}
	return Reply(200, reply)
}

// thread takes the ID of a thread's first post, which is its node's too.
func (g *GitHub) thread(id string) *Thread {
	for _, p := range g.Pulls {
		for _, t := range p.Threads {
			if t.id() == id {
				return t
			}
		}
	}
	panic("no thread has the id " + id)
}

func (g *GitHub) changeThread(verb string) Resolver {
	return func(arguments Object) any {
		t := g.thread(InputOf(arguments, "threadId"))
		if t.CannotResolve {
			return nil
		}
		t.IsResolved = verb == "resolve"
		g.Writes = append(g.Writes, verb+" "+t.id())
		return Object{"thread": t.node()}
	}
}

var hiddenNote = regexp.MustCompile(`<!--.*-->`)

// addComment records the last line that a person would see.
func (g *GitHub) addComment(arguments Object) any {
	id, post := InputOf(arguments, "subjectId"), g.NewPost(User, InputOf(arguments, "body"))
	p := g.Pulls[slices.IndexFunc(g.Pulls, func(p *Pull) bool { return p.filled().id() == id })]
	p.Conversation = append(p.Conversation, post)
	words := strings.TrimSpace(hiddenNote.ReplaceAllString(post.Body, ""))
	g.Writes = append(g.Writes, "comment "+id+": "+words[strings.LastIndexByte(words, '\n')+1:])
	return Object{"commentEdge": Object{"node": post.node()}}
}
