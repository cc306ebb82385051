package git

import (
	"strconv"
	"strings"
)

// Index names the index where a commit is expected.
const Index = ":0"

// Blob names a file at a commit, or in the Index.
type Blob struct{ Commit, Path string }

// Blobs reads, in one batch, those of wanted that this operation has not read yet.
// Files that the repository lacks are absent from the result.
func (r *Repository) Blobs(wanted []Blob) (map[Blob]string, error) {
	found := map[Blob]string{}
	var asked []Blob
	var names strings.Builder
	for _, blob := range wanted {
		name := blob.Commit + ":" + blob.Path
		if content, known := r.blobs[blob]; content != nil {
			found[blob] = *content
		} else if !known && !strings.ContainsAny(name, "\r\n\x00") {
			asked = append(asked, blob)
			names.WriteString(name + "\n")
		}
	}
	if len(asked) == 0 {
		return found, nil
	}

	out, err := r.run(names.String(), "cat-file", "--batch")
	read := parseBatch(out, asked)
	if r.blobs == nil {
		r.blobs = map[Blob]*string{}
	}
	for _, blob := range asked {
		if content, ok := read[blob]; ok {
			found[blob], r.blobs[blob] = content, &content
		} else if err == nil {
			r.blobs[blob] = nil
		}
	}
	return found, err
}

// parseBatch keeps what came whole, even if git stopped early.
func parseBatch(out string, asked []Blob) map[Blob]string {
	found := map[Blob]string{}
	for _, blob := range asked {
		header, rest, _ := strings.Cut(out, "\n")
		out = rest
		parts := strings.Split(header, " ")
		size, err := strconv.Atoi(parts[len(parts)-1])
		if len(parts) != 3 || err != nil {
			continue // "<name> missing"
		}
		if size < 0 || size >= len(out) {
			break
		}
		if parts[1] == "blob" {
			found[blob] = out[:size]
		}
		out = out[size+1:]
	}
	return found
}
