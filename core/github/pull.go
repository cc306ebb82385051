package github

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/notes"
)

// maxPages bounds each list: 40,000 items at full pages.
const maxPages = 400

// Pull is a pull request as it was read.
type Pull struct {
	Ref
	Repository *git.Repository

	client *client
	first  result // the answer that began the read, which holds what its rider asked for
	// isElsewhere is set when another branch is checked out, or none.
	isElsewhere bool
	// namesake is set when p was named, and only its branch's name says that it is checked out.
	namesake     *checkout
	archive      *archive
	nodeID       string
	state        string
	branch       string
	head         string    // the last commit
	pushedAt     time.Time // known once the standing is
	headAt       time.Time
	author       string
	authorIsBot  bool
	pushers      map[string]bool // by account; worked out when first needed
	threads      []*thread
	reviews      []post
	conversation []post
	inserts      []post // the bots' parts of the description
	readings     map[readingKey]body.Result
	// incomplete is set when a list could not be read to its end.
	incomplete bool
}

// readPull follows every list in first, the reply to wholePull, to its end.
func readPull(c *client, r *git.Repository, ref Ref, first result, n *notes.Notes) (*Pull, error) {
	node := first.data.Get("repository.pullRequest")
	failure := first.problemWith("repository")
	if !node.IsObject() {
		if failure == nil {
			return nil, errors.New("GitHub's answer lacked the pull request; try again")
		}
		return nil, failure
	}
	ref = ref.renamedIn(first.data)
	fields := node.Map()
	p := &Pull{
		Ref: ref, Repository: r, client: c, first: first,
		nodeID: fields["id"].Str, state: fields["state"].Str, branch: fields["headRefName"].Str, author: fields["author"].Get("login").Str,
		authorIsBot: fields["author"].Get("__typename").Str == "Bot",
		inserts:     parseInserts(fields),
	}

	p.head, p.headAt = only(fields["headRefOid"].Str, hexDigits), fields["commits"].Get("nodes.0.commit.committedDate").Time()

	c.snapshot = c.beginSnapshot(node.Raw)
	errs := make([]error, 3)
	list := func(i int, of connection, take func(gjson.Result)) func() {
		return func() {
			errs[i] = c.readPages(of, fields[of.field], "repository", "pullRequest", func(d *document, page string) string { return inPull(d, ref, page) }, take)
		}
	}
	c.host.Parallel(
		list(0, threadsList, func(node gjson.Result) { p.threads = append(p.threads, parseThread(node)) }),
		list(1, reviewsList, func(node gjson.Result) { p.reviews = append(p.reviews, parsePost(node)) }),
		list(2, conversationList, func(node gjson.Result) { p.conversation = append(p.conversation, parsePost(node)) }),
	)
	long := slices.DeleteFunc(slices.Clone(p.threads), func(t *thread) bool { return !t.hasMore })
	replyErrs := make([]error, len(long))
	c.host.Each(len(long), func(i int) { replyErrs[i] = c.readReplies(long[i], long[i].firstPage) })
	for _, t := range p.threads {
		t.orderAsShown()
	}

	if failure != nil {
		errs = []error{fmt.Errorf("GitHub answered only in part: %w", failure)}
	}
	for _, err := range append(errs, replyErrs...) {
		if err != nil {
			p.incomplete = true
			n.Fail("The comments of %s are incomplete: %v.", ref, err)
		}
	}
	c.snapshot.end(!p.incomplete)
	c.snapshot = nil
	return p, nil
}

func (c *client) readReplies(t *thread, firstPage gjson.Result) error {
	t.comments = nil
	return c.readPages(repliesList, firstPage, "node", "", func(d *document, page string) string { return inThread(d, t.nodeID, page) },
		func(node gjson.Result) { t.comments = append(t.comments, parsePost(node)) })
}

// readPages hands take each node of page and of the pages after it. The list is at data.<top>.<inner>.
func (c *client) readPages(of connection, page gjson.Result, top, inner string, within func(*document, string) string, take func(gjson.Result)) error {
	seen, count := map[string]bool{}, 0
	var failure error
	for {
		nodes := page.Get("nodes")
		nodes.ForEach(func(_, node gjson.Result) bool {
			if node.IsObject() {
				take(node)
				count++
			}
			return true
		})

		cursor := page.Get("pageInfo.endCursor").Str
		stopped := func(why error) error { return fmt.Errorf("reading %s stopped after %d: %w", of.noun, count, why) }
		switch {
		case !nodes.IsArray() && failure != nil:
			return stopped(failure)
		case !nodes.IsArray():
			return stopped(errors.New("GitHub's answer lacked them; try again"))
		case !page.Get("pageInfo.hasNextPage").Bool() && failure != nil:
			return fmt.Errorf("GitHub left out some %s: %w", of.noun, failure)
		case !page.Get("pageInfo.hasNextPage").Bool():
			return nil
		case cursor == "" || seen[cursor]:
			return stopped(errors.New("GitHub repeated a page cursor; try again later"))
		case len(seen) == maxPages:
			return stopped(fmt.Errorf("the limit is %d pages; read the rest on the web", maxPages))
		}
		seen[cursor] = true

		next := c.nextPage(of.field, func(d *document) string { return within(d, of.pageAfter(d, cursor)) })
		if p := next.problemWith(top); p != nil {
			failure = p
		}
		if page = next.data.Get(top); inner != "" {
			page = page.Get(inner)
		}
		page = page.Get(of.field)
	}
}

func (p *Pull) hasDraft() bool {
	return slices.ContainsFunc(p.reviews, func(r post) bool { return r.state == "PENDING" && r.byViewer })
}
