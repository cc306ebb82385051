package git

import (
	"strconv"
	"strings"
)

// Index names the index where a commit is expected.
const Index = ":0"

// Blob names a file at a commit, or in the Index.
type Blob struct{ Commit, Path string }

// Blobs reads files in one batch. Those that the repository lacks are absent from the result.
func (r *Repository) Blobs(wanted []Blob) (map[Blob]string, error) {
	var asked []Blob
	var names strings.Builder
	for _, blob := range wanted {
		if name := blob.Commit + ":" + blob.Path; !strings.ContainsAny(name, "\r\n\x00") {
			asked = append(asked, blob)
			names.WriteString(name + "\n")
		}
	}
	if len(asked) == 0 {
		return nil, nil
	}
	out, err := r.run(names.String(), "cat-file", "--batch")
	return parseBatch(out, asked), err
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
