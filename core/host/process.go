package host

import (
	"encoding/base64"

	"github.com/tidwall/gjson"
)

// Command is one run of git or gh. No shell is involved.
type Command struct {
	Dir   string   `json:"dir"`
	Args  []string `json:"args"`
	Stdin string   `json:"stdin,omitempty"`
}

// Output is what a program left behind.
type Output struct {
	ExitCode       int
	Stdout, Stderr string
}

// Git runs git. The core only ever reads with it.
func (h *Host) Git(c Command) (Output, error) { return h.run("git", c) }

// Gh runs gh to read.
func (h *Host) Gh(c Command) (Output, error) { return h.run("gh", c) }

// GhInPieces runs gh to read, and hands take its standard output in pieces of about a megabyte, as UTF-8.
// Only the last piece may be shorter. The Output has no Stdout.
func (h *Host) GhInPieces(c Command, take func(piece string)) (Output, error) {
	for params := any(c); ; {
		value, err := h.Ask("ghPiece", params)
		fields := value.Map()
		take(fields["stdout"].Str)
		if !fields["rest"].Exists() {
			return Output{ExitCode: int(fields["exitCode"].Int()), Stderr: bytesOf(fields["stderr"])}, err
		}
		params = map[string]int64{"rest": fields["rest"].Int()}
	}
}

// GhWrite runs gh to change something on GitHub. The host paces these and never repeats one.
func (h *Host) GhWrite(c Command) (Output, error) { return h.run("ghWrite", c) }

func (h *Host) run(kind string, c Command) (Output, error) {
	value, err := h.Ask(kind, c)
	fields := value.Map() // one pass over what can be megabytes
	return Output{int(fields["exitCode"].Int()), bytesOf(fields["stdout"]), bytesOf(fields["stderr"])}, err
}

// bytesOf reads bytes, which travel as a string when they are UTF-8 and as {base64} otherwise.
func bytesOf(value gjson.Result) string {
	if !value.IsObject() {
		return value.Str
	}
	decoded, _ := base64.StdEncoding.DecodeString(value.Get("base64").Str)
	return string(decoded)
}
