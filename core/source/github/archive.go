package github

import (
	"regexp"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
	"copilot-review-reader/core/text/rawjson"
)

const (
	maxBlobs     = 100
	maxBlobBytes = 1 << 20
	// maxTextBytes is less than a table of the cache holds, so that one read's texts never push each other out.
	maxTextBytes = 3 << 20
)

// textsTable has the files that were fetched for commits that the clone lacks, and says which GitHub lacks too.
var textsTable = host.TableSpec{Name: "texts"}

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

// Archive reads files from the commits of a pull request's repository. It is an anchor.Archive.
type Archive struct {
	connection
	root  string
	texts map[string]*model.Snapshot
}

func newArchive(c connection, clone *git.Repository) *Archive {
	a := &Archive{connection: c, texts: map[string]*model.Snapshot{}}
	if clone != nil {
		a.root = clone.Root
	}
	return a
}

func (a *Archive) expression(v model.FileVersion) string {
	return v.Commit + ":" + paths.Relative(a.root, v.Path)
}

// Held makes no request.
func (a *Archive) Held(v model.FileVersion) (*model.Snapshot, bool) {
	entry, _ := a.recall(v)
	return a.texts[entry.Text], entry.Absent
}

// Content makes no request either.
func (a *Archive) Content(v model.FileVersion) model.Content {
	entry, _ := a.recall(v)
	c := model.Content{IsAbsent: entry.Absent}
	c.IsKnown = entry.Absent || entry.Text != "" && a.table(textsTable).Get(entry.Text, &c.Text)
	c.Text = text.Decode(c.Text).Text
	return c
}

func (a *Archive) recall(v model.FileVersion) (entry blobEntry, known bool) {
	if !a.table(textsTable).Get(a.expression(v), &entry) || entry.Text == "" && entry.Day != a.client.Today() {
		return blobEntry{}, false
	}
	if entry.Text != "" && a.texts[entry.Text] == nil {
		var content string
		if !a.table(textsTable).Get(entry.Text, &content) {
			return blobEntry{}, false
		}
		a.texts[entry.Text] = &model.Snapshot{Lines: text.Lines(text.Decode(content).Text)}
	}
	return entry, true
}

// Fetch makes at most one request.
func (a *Archive) Fetch(wanted []model.WantedFile) {
	asked := a.choose(wanted)
	if len(asked) == 0 {
		return
	}
	c := a.client
	var expressions gh.Each
	for _, w := range asked {
		expressions = append(expressions, a.expression(w.FileVersion))
	}
	r := c.QueryOnce("Blobs", a.variables().With(gh.Variables{"blob": expressions})) // the hunks can stand in
	failure := r.ProblemWith("repository")
	if failure != nil {
		c.Host.Log("Some reviewed texts could not be fetched, so their diff hunks stand in: %v", failure)
	}

	var batch host.Batch
	blobs, room, stored := r.Data.Get("repository").Map(), maxTextBytes, map[string]bool{}
	for i, w := range asked {
		blob := blobs[gh.Indexed("blob", i)]
		if !blob.Exists() || failure != nil && !blob.IsObject() {
			continue // a null beside an error does not say that the file is absent
		}
		entry := blobEntry{Day: c.Today(), Absent: !blob.IsObject()}
		if content, ok := textOf(blob, w.Current); ok {
			key := text.Digest(content)
			if size := len(rawjson.Compact(content)); !stored[key] && size <= room {
				stored[key] = true
				room -= size
				batch.Put(a.table(textsTable), key, content)
			}
			if stored[key] {
				entry = blobEntry{Text: key}
			}
		}
		batch.Put(a.table(textsTable), a.expression(w.FileVersion), entry)
	}
	batch.Store()
}

// choose counts the texts that are held against the bounds too, so that a repeat read does not ask for the next hundred.
func (a *Archive) choose(wanted []model.WantedFile) (asked []model.WantedFile) {
	seen, room := map[model.FileVersion]bool{}, maxTextBytes
	for _, w := range wanted {
		if seen[w.FileVersion] || len(seen) == maxBlobs || len(w.Current) > min(room, maxBlobBytes) || !commitID.MatchString(w.Commit) {
			continue
		}
		seen[w.FileVersion] = true
		room -= len(w.Current)
		if _, known := a.recall(w.FileVersion); !known {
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
	return text.UndoCaretNotation(content.Str, int(fields["byteSize"].Int()), current), true
}
