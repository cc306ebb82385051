// Package rawjson is the only way that JSON enters or leaves the core.
package rawjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"
)

// maxDepth keeps the validator's recursion far from V8's stack limit, which no recover can catch.
const maxDepth = 200

// Parse checks s first, because gjson reads truncated JSON as a shorter value without complaint.
func Parse(s string) (gjson.Result, error) {
	if err := Scan(s, (*Scanner).skip); err != nil {
		return gjson.Result{}, err
	}
	return gjson.Parse(s), nil
}

// Decode fills target from a file's text. An error names the line and column.
func Decode(s string, target any) error {
	if Scan(s, (*Scanner).skip) == errTooDeep {
		return fmt.Errorf("it is nested more than %d levels deep", maxDepth)
	}
	err := json.Unmarshal([]byte(s), target)
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		return fmt.Errorf("%s: %w", place(s, syntax.Offset), err)
	case errors.As(err, &mismatch) && mismatch.Field != "":
		return fmt.Errorf("%s: %q cannot be a JSON %s", place(s, mismatch.Offset), mismatch.Field, mismatch.Value)
	case errors.As(err, &mismatch):
		return fmt.Errorf("%s: a JSON %s does not belong here", place(s, mismatch.Offset), mismatch.Value)
	}
	return err
}

func place(s string, offset int64) string {
	before := []byte(s[:min(int(offset), len(s))])
	line := bytes.Count(before, []byte("\n")) + 1
	column := len(bytes.Runes(before[bytes.LastIndexByte(before, '\n')+1:]))
	return fmt.Sprintf("line %d, column %d", line, max(column, 1))
}

// Compact encodes value without escaping <, > and &, which code is full of.
func Compact(value any) []byte { return bytes.TrimSuffix(encode(value, ""), []byte("\n")) }

// Indented encodes value as the text of a file.
func Indented(value any) string { return string(encode(value, "  ")) }

func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only the core's own types get here
	}
	return out.Bytes()
}
