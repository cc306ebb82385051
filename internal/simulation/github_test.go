package simulation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/internal/testhost"
)

// This file answers requests as GitHub would. schema_test.go has what they can select.

func (w *world) serveGitHub(params gjson.Result) object {
	route, request := params.Get("args.1").Str, gjson.Parse(params.Get("stdin").Str)
	reply := object{}
	if route == "graphql" {
		reply["data"] = testhost.Execute(request, w.root())
	} else {
		_, first, _ := strings.Cut(strings.TrimSuffix(route, "/replies"), "/comments/")
		w.checkWrite("pr:" + first)
		w.add(&post{author: user, body: request.Get("body").Str, thread: w.postsOf("pr:" + first)[0].thread})
	}
	w.nextID()
	w.lastAnsweredAt = w.now
	return testhost.Reply(200, reply)
}

func (w *world) root() object {
	return object{
		"repository":            testhost.Resolver(func(map[string]any) any { return w.repositoryNode() }),
		"node":                  testhost.Resolver(w.nodeWithID),
		"addComment":            testhost.Resolver(w.addComment),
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

func (w *world) changeThread(resolvedBy string) testhost.Resolver {
	return func(arguments map[string]any) any {
		t := w.threadWithID(testhost.InputOf(arguments, "threadId"))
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
	p := &post{author: user, body: testhost.InputOf(arguments, "body")}
	for _, match := range answeredID.FindAllStringSubmatch(p.body, -1) {
		w.checkWrite(match[1])
	}
	p.quotable = p.body[strings.LastIndexByte(p.body, '\n')+1:]
	return object{"commentEdge": object{"node": w.add(p).node()}}
}
