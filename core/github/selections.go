package github

import "fmt"

// What we ask GitHub for. A field that an older Enterprise server may lack goes through optional.

const pageInfo = "pageInfo{hasNextPage endCursor}"

// connection is a paged list of a pull request or a thread.
type connection struct {
	field  string
	noun   string
	fields func(*document) string
}

var (
	threadsList      = connection{"reviewThreads", "review threads", threadFields}
	reviewsList      = connection{"reviews", "reviews", reviewFields}
	conversationList = connection{"comments", "conversation comments", conversationFields}
	repliesList      = connection{"comments", "replies", threadCommentFields}
)

func (c connection) firstPage(d *document) string {
	return fmt.Sprintf("%s(first:%s){%s nodes{%s}}", c.field, d.pageSize(), pageInfo, c.fields(d))
}

func (c connection) countedPage(d *document) string {
	return fmt.Sprintf("%s(first:%s){totalCount %s nodes{%s}}", c.field, d.pageSize(), pageInfo, c.fields(d))
}

func (c connection) pageAfter(d *document, cursor string) string {
	return fmt.Sprintf("%s(first:%s,after:%s){%s nodes{%s}}", c.field, d.pageSize(), d.variable("after", "String!", cursor), pageInfo, c.fields(d))
}

func inPull(d *document, ref Ref, fields string) string {
	return fmt.Sprintf("repository(owner:%s,name:%s){url pullRequest(number:%s){%s}}",
		d.variable("owner", "String!", ref.Owner), d.variable("name", "String!", ref.Name), d.variable("number", "Int!", ref.Number), fields)
}

func inThread(d *document, id, fields string) string {
	return fmt.Sprintf("node(id:%s){... on PullRequestReviewThread{%s}}", d.variable("thread", "ID!", id), fields)
}

func wholePull(d *document, ref Ref) string {
	// updatedAt and the counts are never read. They make the answer differ when later pages do, which ends a snapshot.
	return inPull(d, ref, "id state updatedAt headRefName headRefOid commits(last:1){nodes{commit{committedDate}}} "+descriptionFields+" "+
		threadsList.countedPage(d)+" "+reviewsList.countedPage(d)+" "+conversationList.countedPage(d))
}

func threadFields(d *document) string {
	return "id isResolved resolvedBy{login} path line originalLine diffSide " +
		d.optional("PullRequestReviewThread", "isOutdated", "startLine", "originalStartLine", "startDiffSide", "subjectType", "viewerCanReply", "viewerCanResolve") +
		// Every reply repeats the hunk, so it is asked of the first comment alone.
		" root:comments(first:1){nodes{diffHunk originalCommit{oid}}} " + repliesList.firstPage(d)
}

func threadCommentFields(d *document) string {
	const typeName = "PullRequestReviewComment"
	return postFields(d, typeName) + " state createdAt publishedAt lastEditedAt pullRequestReview{authorCanPushToRepository} " + d.optional(typeName, "copilotCodeReviewSeverity")
}

func reviewFields(d *document) string {
	return postFields(d, "PullRequestReview") + " state createdAt submittedAt lastEditedAt commit{oid} authorCanPushToRepository"
}

func conversationFields(d *document) string {
	return postFields(d, "IssueComment") + " createdAt updatedAt lastEditedAt"
}

func postFields(d *document, typeName string) string {
	id := d.optional(typeName, "fullDatabaseId")
	if id == "" {
		id = "databaseId" // it overflows on github.com, but not on a server old enough to lack the other
	}
	return id + " body author{__typename login} authorAssociation viewerDidAuthor " + d.optional(typeName, "isMinimized")
}
