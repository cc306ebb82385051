package github

import (
	"fmt"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// Writer changes a pull request on GitHub. It sends each write once, and its caller decides whether to.
type Writer struct {
	connection
	nodeID string
}

// write gives the client for one. The cached pages go beforehand, as a call that is cancelled runs no further.
func (w *Writer) write() *gh.Client {
	w.storePages(nil)
	return w.client
}

// Refusal is the error for a write that is not sent, as GitHub has shown that it would refuse it.
func (w *Writer) Refusal(cause fault.Cause) error { return w.client.Refusal(cause) }

// Reply posts in the thread that begins with a post. It uses REST, because GraphQL would put the reply in a draft review
// that was begun since we looked, and call that a success.
func (w *Writer) Reply(firstPostID, body string) *fault.GitHub {
	route := fmt.Sprintf("%s/pulls/%d/comments/%s/replies", w.Route(), w.Number, firstPostID)
	_, failure := w.write().Post(route, map[string]string{"body": body})
	return failure
}

// Comment posts in the conversation. After fault.CommentUncertain it may have arrived all the same.
func (w *Writer) Comment(body string) (model.Post, error) {
	r := w.write().Mutate("Comment", gh.Variables{"pull": w.nodeID, "body": body})
	post, failure := parsePost(r.Data.Get("addComment.commentEdge.node")), r.ProblemWith("addComment")
	switch {
	case failure == nil && post.ID != "":
		return post, nil
	case failure == nil:
		return model.Post{}, fault.CommentUncertain.Because(fault.NotInAnswer)
	case failure.IsRefusal():
		return model.Post{}, failure
	}
	return model.Post{}, fault.CommentUncertain.Because(failure)
}

// ThreadPosts is what a new look has found in a thread.
type ThreadPosts struct {
	Posts []model.Post
	Err   error
}

// ReadThreads looks at threads again, in one request unless one of them is long.
func (w *Writer) ReadThreads(nodeIDs []string) []ThreadPosts {
	r := w.client.Query("Thread", gh.Variables{"thread": gh.Each(nodeIDs)})
	all := make([]ThreadPosts, len(nodeIDs))
	for i, id := range nodeIDs {
		key := gh.Indexed("thread", i)
		if failure := r.ProblemWith(key); failure != nil {
			all[i].Err = failure
		} else {
			all[i].Posts, all[i].Err = readThread(id, r.Data.Get(key+".comments"), w.client.Query)
		}
	}
	return all
}

// MostChanges is how many threads one request changes. GitHub does them one by one, and gives up after ten seconds.
const MostChanges = 15

// ThreadChange is a thread to resolve, or else to reopen.
type ThreadChange struct {
	NodeID   string
	Resolves bool
}

// ThreadChanged is what became of a ThreadChange.
type ThreadChanged struct {
	Err error
	// IsUncertain is set when GitHub may have made the change in spite of Err.
	IsUncertain bool
	// PostCount is how many posts a thread had when it was resolved.
	PostCount int
}

// ChangeThreads makes up to MostChanges changes in one write. Each succeeds or fails alone.
func (w *Writer) ChangeThreads(changes []ThreadChange) []ThreadChanged {
	var resolved, reopened gh.Each
	keys := make([]string, len(changes))
	for i, change := range changes {
		if change.Resolves {
			keys[i], resolved = gh.Indexed("resolve", len(resolved)), append(resolved, change.NodeID)
		} else {
			keys[i], reopened = gh.Indexed("reopen", len(reopened)), append(reopened, change.NodeID)
		}
	}
	r := w.write().Mutate("ChangeThreads", gh.Variables{"resolve": resolved, "reopen": reopened})
	results := make([]ThreadChanged, len(changes))
	for i, change := range changes {
		results[i] = change.outcomeIn(r, keys[i])
	}
	return results
}

// outcomeIn believes only the thread's own state, which holds even if the request as a whole ended in an error.
func (c ThreadChange) outcomeIn(r gh.Result, key string) ThreadChanged {
	now, failure := r.Data.Get(key+".thread.isResolved"), r.ProblemWith(key)
	if own := r.Problems[key]; own != nil && own.Cause != fault.Gap {
		failure = own
	}
	switch {
	case now.IsBool() && now.Bool() == c.Resolves:
		return ThreadChanged{PostCount: int(r.Data.Get(key + ".thread.posts.totalCount").Int())}
	case failure != nil && !(failure.Cause == fault.Gap && now.IsBool()):
		return ThreadChanged{Err: failure, IsUncertain: !failure.IsRefusal() && !now.IsBool()}
	case !now.IsBool():
		return ThreadChanged{Err: fault.NotInAnswer, IsUncertain: true}
	case c.Resolves:
		return ThreadChanged{Err: fault.LeftOpen}
	}
	return ThreadChanged{Err: fault.LeftResolved}
}
