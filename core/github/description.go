package github

import (
	"cmp"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/digest"
)

const descriptionFields = "body author{__typename login} authorAssociation viewerDidAuthor createdAt lastEditedAt editor{__typename login}"

// parseInserts returns the reviews that bots wrote into the description of pull. The pull request's author can write
// the same text there, so each is a post by that author, and gets no more trust.
func parseInserts(fields map[string]gjson.Result) (inserts []post) {
	author, editor := fields["author"], fields["editor"]
	for _, insert := range body.Inserts(fields["body"].Str) {
		said := post{
			id: digest.Of(fields["id"].Str, insert.Bot)[:10], body: insert.Markdown, insertBy: insert.Bot,
			author: cmp.Or(author.Get("login").Str, ghost), byBot: author.Get("__typename").Str == "Bot",
			association: fields["authorAssociation"].Str, byViewer: fields["viewerDidAuthor"].Bool(), createdAt: fields["createdAt"].Str,
			shownAt: fields["lastEditedAt"].Str,
		}
		// Anyone else's edit is no sign that the bot has reviewed again.
		if editor.Get("__typename").Str == "Bot" && editor.Get("login").Str == insert.Bot {
			said.editedAt = fields["lastEditedAt"].Str
		}
		inserts = append(inserts, said)
	}
	return inserts
}

// voice is the login in whose name a post speaks.
func (said post) voice() string { return cmp.Or(said.insertBy, said.author) }
