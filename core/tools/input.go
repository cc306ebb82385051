package tools

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/source/github/gh"
)

// MaxIDs bounds the ids or items of one call.
const MaxIDs = 500

// Input reads an object's fields and keeps the first complaint. Models send null and "" for "not given", and
// Copilot turns a null into the zero of the field's type before we see it.
type Input struct {
	caller present.Caller
	prefix string
	fields map[string]gjson.Result
	known  []string
	err    error
}

// NewInput reads a call's input.
func NewInput(call Call) *Input { return newInput("", call.Input, call.Caller) }

// Item reads an object in one of in's lists. path names it in a complaint, as in "items[0]".
func (in *Input) Item(path string, object gjson.Result) *Input {
	return newInput(path+".", object, in.caller)
}

func newInput(prefix string, object gjson.Result, caller present.Caller) *Input {
	in := &Input{caller: caller, prefix: prefix, fields: object.Map()}
	if !object.IsObject() && object.Type != gjson.Null {
		in.err = &fault.BadInput{Field: strings.TrimSuffix(prefix, "."), Allowed: "an object", Given: object.Raw}
	}
	return in
}

func (in *Input) get(name string) (gjson.Result, bool) {
	in.known = append(in.known, name)
	value := in.fields[name]
	return value, value.Type != gjson.Null && value.Raw != `""`
}

// Reject complains of a field. allowed describes what it takes, and follows the words "must be".
func (in *Input) Reject(name, allowed string) {
	if in.err == nil {
		in.err = &fault.BadInput{Field: in.prefix + name, Allowed: allowed, Given: in.fields[name].Raw}
	}
}

// Choice returns one of allowed, the first by default.
func (in *Input) Choice(name string, allowed ...string) string {
	return cmp.Or(in.OptionalChoice(name, allowed...), allowed[0])
}

// OptionalChoice returns one of allowed, or "".
func (in *Input) OptionalChoice(name string, allowed ...string) string {
	value, given := in.get(name)
	if given && slices.Contains(allowed, value.Str) {
		return value.Str
	}
	if given {
		in.Reject(name, `one of "`+strings.Join(allowed, `", "`)+`"`)
	}
	return ""
}

// Flag reads true or false.
func (in *Input) Flag(name string, byDefault bool) bool {
	isSet, given := in.OptionalFlag(name)
	return isSet || !given && byDefault
}

// OptionalFlag is Flag where false differs from not given.
func (in *Input) OptionalFlag(name string) (isSet, given bool) {
	value, given := in.get(name)
	if given && !value.IsBool() {
		in.Reject(name, "true or false")
	}
	return value.Bool(), given
}

// Text reads a string.
func (in *Input) Text(name string) string {
	value, given := in.get(name)
	if given && value.Type != gjson.String {
		in.Reject(name, "a string")
	}
	return value.Str
}

// getNonZero is get for a field in which 0 can only stand for null.
func (in *Input) getNonZero(name string) (gjson.Result, bool) {
	value, given := in.get(name)
	return value, given && value.String() != "0"
}

// Count reads a whole number above 0.
func (in *Input) Count(name string, byDefault int) int {
	value, given := in.getNonZero(name)
	if !given {
		return byDefault
	}
	n, err := strconv.Atoi(value.Raw)
	if err != nil || n < 1 {
		in.Reject(name, "a whole number, 1 or more")
	}
	return n
}

// WaitSeconds reads how long a caller will wait, or 0.
func (in *Input) WaitSeconds() int {
	const most = 3600
	seconds := in.Count("waitSeconds", 0)
	if seconds > most {
		in.Reject("waitSeconds", fmt.Sprint("at most ", most))
	}
	return seconds
}

// List returns nil for an absent or empty array, which is a mistake if it is required.
func (in *Input) List(name, of string, required bool) []gjson.Result {
	value, given := in.get(name)
	items := value.Array()
	if given && !value.IsArray() || len(items) > MaxIDs || required && (!given || len(items) == 0) {
		in.Reject(name, fmt.Sprintf("an array of 1 to %d %s", MaxIDs, of))
	}
	if in.err != nil || !given || len(items) == 0 {
		return nil
	}
	return items
}

// IDs reads the field `ids`.
func (in *Input) IDs(required bool) (ids []string) {
	of := "comment ids, as " + in.caller.Tool("reviewComments") + " gives them"
	for _, id := range in.List("ids", of, required) {
		if id.Str == "" {
			in.Reject("ids", "an array of "+of)
		}
		ids = append(ids, id.Str)
	}
	return ids
}

var ageUnits = map[string]time.Duration{"m": time.Minute, "h": time.Hour, "d": 24 * time.Hour, "w": 7 * 24 * time.Hour}

// Moment returns the zero time if none is given. One without a zone is in UTC, and an age such as "7d" counts back from now.
func (in *Input) Moment(name string, now time.Time) time.Time {
	text := in.Text(name)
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
		in.Reject(name, `a time in ISO 8601, such as "2026-01-31T09:00:00Z", or an age such as "30m", "12h", "7d" or "2w"`)
	}
	return time.Time{}
}

// Pull returns nil if no pull request was named.
func (in *Input) Pull() *model.Ref {
	value, given := in.getNonZero("pr")
	if !given {
		return nil
	}
	ref, ok := gh.ParseRef(value.String())
	if !ok {
		in.Reject("pr", "a pull request's number, or its URL such as https://github.com/owner/repo/pull/7")
	}
	return &ref
}

// Close returns the first complaint. A misspelt field is one, as ignoring it would answer another question.
func (in *Input) Close() error {
	for _, name := range slices.Sorted(maps.Keys(in.fields)) {
		if !slices.Contains(in.known, name) {
			return &fault.UnknownField{Field: in.prefix + name, Known: in.known}
		}
	}
	return in.err
}
