package operations

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
)

// maxIDs bounds the ids or items of one call.
const maxIDs = 500

// input reads an object's fields and keeps the first complaint. Models send null and "" for "not given", and
// Copilot turns a null into the zero of the field's type before we see it.
type input struct {
	door   door.Door
	prefix string
	fields map[string]gjson.Result
	known  []string
	err    error
}

func newInput(prefix string, object gjson.Result, d door.Door) *input {
	in := &input{door: d, prefix: prefix, fields: object.Map()}
	if !object.IsObject() && object.Type != gjson.Null {
		in.err = fmt.Errorf("%s must be an object, not %s", in.describe(strings.TrimSuffix(prefix, ".")), show(object))
	}
	return in
}

func (in *input) describe(name string) string {
	if name == "" {
		return "The input"
	}
	if in.door.HasNoTools { // a reply is all that a person types
		return "The " + name[strings.LastIndex(name, ".")+1:]
	}
	return in.door.Input(name)
}

func show(value gjson.Result) string {
	const longest = 60
	return text.CutEnd(value.Raw, longest)
}

func (in *input) get(name string) (gjson.Result, bool) {
	in.known = append(in.known, name)
	value := in.fields[name]
	return value, value.Type != gjson.Null && value.Raw != `""`
}

func (in *input) reject(name, allowed string) {
	if in.err != nil {
		return
	}
	in.err = fmt.Errorf("%s must be %s", in.describe(in.prefix+name), allowed)
	if value := in.fields[name]; value.Exists() {
		in.err = fmt.Errorf("%w, not %s", in.err, show(value))
	}
}

// choice returns one of allowed, the first by default.
func (in *input) choice(name string, allowed ...string) string {
	value, given := in.get(name)
	if given && slices.Contains(allowed, value.Str) {
		return value.Str
	}
	if given {
		in.reject(name, `one of "`+strings.Join(allowed, `", "`)+`"`)
	}
	return allowed[0]
}

func (in *input) flag(name string, byDefault bool) bool {
	isSet, given := in.optionalFlag(name)
	return isSet || !given && byDefault
}

func (in *input) optionalFlag(name string) (isSet, given bool) {
	value, given := in.get(name)
	if given && !value.IsBool() {
		in.reject(name, "true or false")
	}
	return value.Bool(), given
}

func (in *input) text(name string) string {
	value, given := in.get(name)
	if given && value.Type != gjson.String {
		in.reject(name, "a string")
	}
	return value.Str
}

// getNonZero is get for a field in which 0 can only stand for null.
func (in *input) getNonZero(name string) (gjson.Result, bool) {
	value, given := in.get(name)
	return value, given && value.String() != "0"
}

func (in *input) count(name string, byDefault int) int {
	value, given := in.getNonZero(name)
	if !given {
		return byDefault
	}
	n, err := strconv.Atoi(value.Raw)
	if err != nil || n < 1 {
		in.reject(name, "a whole number, 1 or more")
	}
	return n
}

// list returns nil for an absent or empty array, which is a mistake if it is required.
func (in *input) list(name, of string, required bool) []gjson.Result {
	value, given := in.get(name)
	items := value.Array()
	if given && !value.IsArray() || len(items) > maxIDs || required && (!given || len(items) == 0) {
		in.reject(name, fmt.Sprintf("an array of 1 to %d %s", maxIDs, of))
	}
	if in.err != nil || !given || len(items) == 0 {
		return nil
	}
	return items
}

func (in *input) ids(required bool) (ids []string) {
	of := "comment ids, as " + in.door.Tool("reviewComments") + " gives them"
	for _, id := range in.list("ids", of, required) {
		if id.Str == "" {
			in.reject("ids", "an array of "+of)
		}
		ids = append(ids, id.Str)
	}
	return ids
}

var ageUnits = map[string]time.Duration{"m": time.Minute, "h": time.Hour, "d": 24 * time.Hour, "w": 7 * 24 * time.Hour}

// moment returns the zero time if none is given. One without a zone is in UTC, and an age such as "7d" counts back from now.
func (in *input) moment(name string, now time.Time) time.Time {
	text := in.text(name)
	for suffix, unit := range ageUnits {
		digits, hasUnit := strings.CutSuffix(text, suffix)
		count, err := strconv.ParseUint(digits, 10, 32)
		if hasUnit && err == nil {
			return time.Unix(max(now.Unix()-int64(count)*int64(unit/time.Second), 0), 0)
		}
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if at, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return at
		}
	}
	if text != "" {
		in.reject(name, `a time in ISO 8601, such as "2026-01-31T09:00:00Z", or an age such as "30m", "12h", "7d" or "2w"`)
	}
	return time.Time{}
}

// pull returns nil if no pull request was named.
func (in *input) pull() *model.Ref {
	value, given := in.getNonZero("pr")
	if !given {
		return nil
	}
	ref, ok := gh.ParseRef(value.String())
	if !ok {
		in.reject("pr", "a pull request's number, or its URL such as https://github.com/owner/repo/pull/7")
	}
	return &ref
}

// close returns the first complaint. A misspelt field is one, as ignoring it would answer another question.
func (in *input) close() error {
	for _, name := range slices.Sorted(maps.Keys(in.fields)) {
		if !slices.Contains(in.known, name) {
			return fmt.Errorf("%s is not a field; the fields are %s", in.describe(in.prefix+name), strings.Join(in.known, ", "))
		}
	}
	return in.err
}
