package git

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

// Index names the index where a commit is expected.
const Index = ":0"

const (
	maxBlobBytes  = 8 << 20  // as for a file on disk
	maxBatchBytes = 12 << 20 // the host takes 16 MiB from one run of git
	maxTotalBytes = 32 << 20
	maxRestarts   = 50
)

func nameOf(b model.Blob) string { return b.Commit + ":" + b.Path }

// Blobs reads, in one batch, those of wanted that this operation has not read yet.
// Files that the repository lacks are absent from the result, and so are those that are TooLarge.
func (r *Repository) Blobs(wanted []model.Blob) (map[model.Blob]string, error) {
	wanted = slices.DeleteFunc(slices.Clone(wanted), isUnspeakable)
	err := r.readBlobs(wanted)
	if host.Is(err, host.TooLarge) {
		return r.smallestBlobs(wanted)
	}
	found := map[model.Blob]string{}
	for _, blob := range wanted {
		if content := r.blobs[blob]; content != nil {
			found[blob] = *content
		}
	}
	return found, err
}

// Prefetch reads blobs that a later call of Blobs is likely to want, if one batch can hold them.
func (r *Repository) Prefetch(likely []model.Blob) {
	_ = r.readBlobs(slices.DeleteFunc(slices.Clone(likely), isUnspeakable)) // a failure shows when they are needed
}

// TooLarge reports whether Blobs left blob out to stay within the module's memory.
func (r *Repository) TooLarge(blob model.Blob) bool { return r.tooLarge[blob] }

func isUnspeakable(b model.Blob) bool { return strings.ContainsAny(nameOf(b), "\r\n\x00") }

func (r *Repository) readBlobs(wanted []model.Blob) error {
	asked := slices.DeleteFunc(slices.Clone(wanted), func(blob model.Blob) bool { _, known := r.blobs[blob]; return known })
	objects, err := r.catFile("--batch", namesOf(asked))
	if r.blobs == nil {
		r.blobs = map[model.Blob]*string{}
	}
	for i, blob := range asked {
		if objects[i].id != "" {
			r.blobs[blob] = &objects[i].content
		} else if err == nil {
			r.blobs[blob] = nil
		}
	}
	return err
}

// smallestBlobs asks for the sizes first, and reads each text once however many commits hold it.
func (r *Repository) smallestBlobs(wanted []model.Blob) (map[model.Blob]string, error) {
	objects, err := r.catFile("--batch-check", namesOf(wanted))
	var ids []string
	var sizes []int
	for _, o := range objects {
		if o.id != "" && o.size <= maxBlobBytes && !slices.Contains(ids, o.id) {
			ids, sizes = append(ids, o.id), append(sizes, o.size)
		}
	}
	var batches [][]string
	room := 0
	for i, fits := range text.Afford(sizes, maxTotalBytes) {
		if !fits {
			continue
		}
		if room -= sizes[i]; room <= 0 {
			batches, room = append(batches, nil), maxBatchBytes-sizes[i]
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], ids[i])
	}
	contents := map[string]string{}
	for _, batch := range batches {
		read, batchErr := r.catFile("--batch", batch)
		if batchErr != nil {
			err = batchErr
		}
		for _, o := range read {
			contents[o.id] = o.content
		}
	}

	found := map[model.Blob]string{}
	if r.tooLarge == nil {
		r.tooLarge = map[model.Blob]bool{}
	}
	for i, blob := range wanted {
		if content, read := contents[objects[i].id]; objects[i].id != "" {
			if r.tooLarge[blob] = !read; read {
				found[blob] = content
			}
		}
	}
	return found, err
}

// IsUnfetched reports whether git failed for want of an object that a partial clone has not fetched. git has no exit code
// for that. Each phrase has a space, so that a file which git names, such as fetch.js, does not pass for one.
func IsUnfetched(err error) bool {
	var said fault.Said
	return errors.As(err, &said) && (strings.Contains(string(said), "promisor remote") || strings.Contains(string(said), "lazy fetching"))
}

func namesOf(blobs []model.Blob) []string {
	names := make([]string, len(blobs))
	for i, blob := range blobs {
		names[i] = nameOf(blob)
	}
	return names
}

// object is what cat-file says of a blob. It is zero for anything else.
type object struct {
	id, content string
	size        int
}

// catFile returns an object for each of names. In a partial clone git dies at a blob that it may not fetch,
// so it is started again with the names after that one.
func (r *Repository) catFile(mode string, names []string) (objects []object, err error) {
	for restarts := 0; len(objects) < len(names) && restarts <= maxRestarts; restarts++ {
		rest := names[len(objects):]
		out, runErr := r.run(strings.Join(rest, "\n")+"\n", "cat-file", mode)
		objects = append(objects, parseObjects(out, mode == "--batch")...)
		if runErr == nil {
			break
		}
		if err = runErr; !IsUnfetched(err) {
			break
		}
		objects = append(objects, object{})
	}
	return append(objects, make([]object, max(len(names)-len(objects), 0))...), err
}

// parseObjects keeps what came whole, even if git stopped early.
func parseObjects(out string, withContent bool) (objects []object) {
	for {
		header, rest, whole := strings.Cut(out, "\n")
		if out = rest; !whole {
			return objects
		}
		parts := strings.Split(header, " ")
		size, err := strconv.Atoi(parts[len(parts)-1])
		if len(parts) != 3 || err != nil {
			objects = append(objects, object{}) // "<name> missing"
			continue
		}
		o := object{id: parts[0], size: size}
		if withContent {
			if size < 0 || size >= len(out) {
				return objects
			}
			o.content, out = out[:size], out[size+1:]
		}
		if parts[1] != "blob" {
			o = object{}
		}
		objects = append(objects, o)
	}
}
