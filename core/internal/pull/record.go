package pull

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

var (
	threadsList      = gh.List{Field: "reviewThreads", Noun: "review threads", Item: threadFields}
	reviewsList      = gh.List{Field: "reviews", Noun: "reviews", Item: reviewFields}
	conversationList = gh.List{Field: "comments", Noun: "conversation comments", Item: conversationFields}
	repliesList      = gh.List{Field: "comments", Noun: "replies", Item: threadPostFields}
)

// recordFields has updatedAt and the lists' counts only for the fingerprint, which then changes when later pages do.
func recordFields(d *gh.Document) string {
	return "id state updatedAt headRefName headRefOid commits(last:1){nodes{commit{committedDate}}} " +
		"body author{__typename login} authorAssociation viewerDidAuthor createdAt lastEditedAt editor{__typename login} " +
		threadsList.CountedPage(d) + " " + reviewsList.CountedPage(d) + " " + conversationList.CountedPage(d)
}

// readRecord takes the fields of the first answer, and says why each list that is not whole is not.
func (p *Pull) readRecord(fields map[string]gjson.Result) (turns.Record, []error) {
	record := turns.Record{
		Number: p.Number, Link: p.Link(), APIURL: gh.APIRoot(p.Host) + gh.Route(p.Repo), Author: parseAccount(fields["author"]),
		Head: p.Head, HeadAt: fields["commits"].Get("nodes.0.commit.committedDate").Time(), Editor: parseAccount(fields["editor"]),
	}
	record.Description = turns.Post{
		ID: p.nodeID, Body: fields["body"].Str, Author: orGhost(record.Author), ByViewer: fields["viewerDidAuthor"].Bool(),
		ByMember: isMember(fields["authorAssociation"]), CreatedAt: fields["createdAt"].Str, EditedAt: fields["lastEditedAt"].Str,
	}

	type longThread struct {
		*turns.Thread
		firstPage gjson.Result
	}
	var long []longThread
	takeThread := func(node gjson.Result) {
		t, replies := parseThread(node)
		record.Threads = append(record.Threads, t)
		if replies.Get("pageInfo.hasNextPage").Bool() {
			long = append(long, longThread{t, replies})
		}
	}
	owner := gh.Owner{
		Path:   []string{"repository", "pullRequest"},
		Select: func(d *gh.Document, fields string) string { return d.InPull(p.Ref, fields) },
	}
	read := func(list gh.List, take func(gjson.Result)) error {
		return list.Read(fields[list.Field], owner, p.snapshot.fetch, take)
	}

	errs := make([]error, 3)
	p.client.Host.Parallel(
		func() { errs[0] = read(threadsList, takeThread) },
		func() { errs[1] = read(reviewsList, appendPostTo(&record.Reviews)) },
		func() { errs[2] = read(conversationList, appendPostTo(&record.Conversation)) },
	)
	replyErrs := make([]error, len(long))
	p.client.Host.Each(len(long), func(i int) {
		long[i].Posts, replyErrs[i] = readPosts(long[i].NodeID, long[i].firstPage, p.snapshot.fetch)
	})
	return record, slices.DeleteFunc(append(errs, replyErrs...), func(err error) bool { return err == nil })
}

func appendPostTo(posts *[]turns.Post) func(gjson.Result) {
	return func(node gjson.Result) { *posts = append(*posts, parsePost(node)) }
}

func threadOwner(nodeID string) gh.Owner {
	return gh.Owner{Path: []string{"node"}, Select: func(d *gh.Document, fields string) string {
		return fmt.Sprintf("node(id:%s){... on PullRequestReviewThread{%s}}", d.Variable("thread", "ID!", nodeID), fields)
	}}
}

// readPosts reads all of a thread.
func readPosts(nodeID string, firstPage gjson.Result, fetch gh.Fetch) (posts []turns.Post, err error) {
	err = repliesList.Read(firstPage, threadOwner(nodeID), fetch, appendPostTo(&posts))
	return posts, err
}
