package gh

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/text/rawjson"
)

func clientFor(source string, lacking ...string) *Client {
	queries := ParseQueries(fstest.MapFS{"a.graphql": {Data: []byte(source)}}, "*.graphql")
	return &Client{Session: Session{Queries: queries}, lacking: lacking}
}

func TestCompose(t *testing.T) {
	const source = `
query Parts($id: ID!, $after: String, $size: Int!, $withBody: Boolean!) {
  node(id: $id) { ...Body @include(if: $withBody) posts(first: $size, after: $after, states: [OPEN]) { id } }
}
fragment Body on Post { ... on Post { body } }
query Ids { long @optional(on: "Post") short @ifServer(lacks: "Post.long") since @ifServer(has: "Post.long") hidden @extra(on: "Post") }
mutation Close($thread: ID!, $other: ID!) {
  close: resolve(input: {id: $thread, why: "done"}) @each { ok }
  open: reopen(id: $other) @each { ok }
}`
	for _, test := range []struct {
		name        string
		given, sent Variables
		lacking     []string
		want        string
	}{
		{"Parts", Variables{"id": "a", "unused": 1}, Variables{"id": "a", "size": 100}, nil,
			"query Parts($id:ID!,$size:Int!){node(id:$id){posts(first:$size,states:[OPEN]){id }}}"},
		{"Parts", Variables{"id": "a", "after": "b", "withBody": true}, Variables{"id": "a", "after": "b", "size": 100}, nil,
			"query Parts($id:ID!,$size:Int!,$after:String){node(id:$id){... on Post{body }posts(first:$size,after:$after,states:[OPEN]){id }}}"},
		{"Ids", nil, Variables{}, nil, "query Ids{long since hidden }"},
		{"Ids", nil, Variables{}, []string{"Post.long", "Post.hidden"}, "query Ids{short }"},
		{"Close", Variables{"thread": Each{"a", "b"}}, Variables{"thread0": "a", "thread1": "b"}, nil,
			`mutation Close($thread0:ID!,$thread1:ID!){close0:resolve(input:{id:$thread0,why:"done"}){ok }close1:resolve(input:{id:$thread1,why:"done"}){ok }}`},
	} {
		request := clientFor(source, test.lacking...).Compose(test.name, test.given)
		assert.Equal(t, test.want, request.Query)
		assert.Equal(t, test.sent, request.Variables, test.want)
	}
}

var someRequest = clientFor(`query Some($id: ID!) {
  it: node(id: $id) { ... on Thread { line comments(first: 1) { pageInfo { hasNextPage } nodes { body author { login ... on Bot { id } } } } } }
}`).Compose("Some", Variables{"id": "a"})

func TestMissingData(t *testing.T) {
	const page = `{"it":{"line":null,"comments":{"pageInfo":{"hasNextPage":false},"nodes":`
	assert.Empty(t, someRequest.Gaps(page+`[ {"body":"\"}\\", "author":null}, {"body":"","author":{"login":"a"}} ]}}}`))
	for _, data := range []string{`{}`, `{"it":null}`, `{"it":{}}`, `{"it":[]}`, page + `null}}}`, page + `{}}}}`, page + `[null]}}}`, page + `[{"body":""}]}}}`} {
		assert.Contains(t, someRequest.Gaps(data), "it", data)
	}
}

func FuzzMissingData(f *testing.F) {
	f.Add(`{"it":{"line":1,"comments":{"nodes":[{"body":"\""},2]}},"":[{}]}`)
	f.Fuzz(func(t *testing.T, data string) {
		if parsed, err := rawjson.Parse(data); err == nil && parsed.IsObject() {
			assert.LessOrEqual(t, len(someRequest.Gaps(parsed.Raw)), 1)
		}
	})
}
