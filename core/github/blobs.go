package github

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/text"
)

const (
	textsTable   = "texts"
	maxBlobs     = 100
	maxBlobBytes = 1 << 20
	// maxTextBytes is less than a table of the cache holds, so that one read's texts never push each other out.
	maxTextBytes = 3 << 20
)

// A branch's name would not do, as what it stands for changes under the cache.
var commitID = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

// blobEntry is what the cache knows of a file at a commit.
type blobEntry struct {
	// Text is the key of the entry that holds the text, which many commits share.
	Text string `json:"text,omitempty"`
	// Day is when GitHub had no text to give. That is believed for the day, as a commit may be pushed later.
	Day    string `json:"day,omitempty"`
	Absent bool   `json:"absent,omitempty"`
}

// archive reads files from the commits of a pull request's repository.
type archive struct {
	pull  *Pull
	texts map[string]*comment.Snapshot
}

// Archive is for the Origin of any comment that was made on a commit of p.
func (p *Pull) Archive() comment.Archive {
	if p.archive == nil {
		p.archive = &archive{pull: p, texts: map[string]*comment.Snapshot{}}
	}
	return p.archive
}

func (a *archive) table() *host.Table { return a.pull.Repository.Cache(textsTable) }

func (a *archive) expression(v comment.Version) string {
	return v.Commit + ":" + paths.Relative(a.pull.Repository.Root, v.Path)
}

func (a *archive) Held(v comment.Version) (*comment.Snapshot, bool) {
	entry, _ := a.recall(v)
	return a.texts[entry.Text], entry.Absent
}

func (a *archive) recall(v comment.Version) (entry blobEntry, known bool) {
	if !a.table().Get(a.expression(v), &entry) || entry.Text == "" && entry.Day != a.pull.client.today {
		return blobEntry{}, false
	}
	if entry.Text != "" && a.texts[entry.Text] == nil {
		var content string
		if !a.table().Get(entry.Text, &content) {
			return blobEntry{}, false
		}
		a.texts[entry.Text] = &comment.Snapshot{Lines: text.Lines(text.Decode(content).Text)}
	}
	return entry, true
}

func (a *archive) Fetch(wanted []comment.Wanted) {
	asked := a.choose(wanted)
	if len(asked) == 0 {
		return
	}
	c, ref := a.pull.client, a.pull.Ref
	// It is sent once, because the hunks can stand in.
	r, _ := c.send(c.host.Gh, "query Blobs", func(d *document) string {
		var fields strings.Builder
		for i, w := range asked {
			fmt.Fprintf(&fields, "b%d:object(expression:%s){... on Blob{text byteSize isBinary isTruncated}} ", i, d.variable(fmt.Sprint("b", i), "String!", a.expression(w.Version)))
		}
		return fmt.Sprintf("repository(owner:%s,name:%s){%s}", d.variable("owner", "String!", ref.Owner), d.variable("name", "String!", ref.Name), fields.String())
	})
	failure := r.problemWith("repository")
	if failure != nil {
		c.host.Log("Some reviewed texts could not be fetched, so their diff hunks stand in: %v", failure)
	}

	var batch host.Batch
	blobs, room, stored := r.data.Get("repository").Map(), maxTextBytes, map[string]bool{}
	for i, w := range asked {
		blob := blobs[fmt.Sprint("b", i)]
		if !blob.Exists() || failure != nil && !blob.IsObject() {
			continue // a null beside an error does not say that the file is absent
		}
		entry := blobEntry{Day: c.today, Absent: !blob.IsObject()}
		if content, ok := textOf(blob, w.Current); ok {
			key := digest.Of(content)
			if size := len(rawjson.Compact(content)); !stored[key] && size <= room {
				stored[key], room = true, room-size
				batch.Put(a.table(), key, content)
			}
			if stored[key] {
				entry = blobEntry{Text: key}
			}
		}
		batch.Put(a.table(), a.expression(w.Version), entry)
	}
	batch.Store()
}

// choose counts the texts that are held against the bounds too, so that a repeat read does not ask for the next hundred.
func (a *archive) choose(wanted []comment.Wanted) (asked []comment.Wanted) {
	seen, room := map[comment.Version]bool{}, maxTextBytes
	for _, w := range wanted {
		if seen[w.Version] || len(seen) == maxBlobs || len(w.Current) > min(room, maxBlobBytes) || !commitID.MatchString(w.Commit) {
			continue
		}
		seen[w.Version], room = true, room-len(w.Current)
		if _, known := a.recall(w.Version); !known {
			asked = append(asked, w)
		}
	}
	return asked
}

// textOf refuses a truncated text, in which a line would look unique although its twin was only cut off.
func textOf(blob gjson.Result, current string) (string, bool) {
	fields := blob.Map()
	content := fields["text"]
	if content.Type != gjson.String || fields["isBinary"].Bool() || fields["isTruncated"].Bool() || len(content.Str) > maxBlobBytes {
		return "", false
	}
	return restored(content.Str, int(fields["byteSize"].Int()), current), true
}

var rewrittenByGh = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{80}-\x{9f}]|\\u00[0189][0-9a-fA-F]`)

// restored undoes gh's caret notation (see rewritten.go) in the lines that the current file still has. The result is
// believed only if it has the blob's true size. Otherwise such lines stay as they came, and so read as changed.
func restored(content string, size int, current string) string {
	if len(content) == size || !strings.Contains(content, "^") {
		return content
	}
	originals := map[string]string{}
	for _, line := range text.Lines(current) {
		if shown := rewrittenByGh.ReplaceAllStringFunc(line, inCaretNotation); shown != line {
			originals[shown] = line
		}
	}
	lines := strings.Split(content, "\n")
	for i, line := range lines {
		bare := strings.TrimSuffix(line, "\r")
		if original, ok := originals[bare]; ok {
			lines[i] = original + line[len(bare):]
		}
	}
	if whole := strings.Join(lines, "\n"); len(whole) == size {
		return whole
	}
	return content
}

func inCaretNotation(control string) string {
	code, prefix := []rune(control)[0], "^"
	if code == '\\' {
		_, _ = fmt.Sscanf(control, `\u%x`, &code) // the pattern lets only hexadecimal digits through
		prefix = `\^`
	}
	return prefix + string('@'+code&0x1f)
}
