// Package present has every sentence that a caller reads, and the JSON that it gets.
//
//   - notes*.go and faults*.go put notes and faults into words, and checks.go writes the comments of checks.
//   - comment.go, results.go, status.go and view_*.go have the wire types, from which extension/core/results.ts is generated.
//   - page*.go and fit.go keep an answer within what its caller takes.
//   - *_preview.go describe a write for a person to confirm.
package present

import (
	"cmp"
	"fmt"
)

// Caller is who is calling, and spells tools and inputs as that caller would type them. Its zero value speaks to an agent in chat.
type Caller struct {
	// Client is the way that it came in: the editor, the command line, MCP or the hook.
	Client string `json:"name"`
	// Tools maps each tool's reference name to what a message calls it.
	Tools map[string]string `json:"tools"`
	// CommandLine maps the names of tools and inputs to commands and flags, for a caller who types those.
	CommandLine map[string]string `json:"commandLine"`
	// PrintsText is set when the caller sees results as text, and not their fields.
	PrintsText bool `json:"printsText"`
	// HasNoTools is set for a person who looks at the editor, and so can pass no input.
	HasNoTools bool `json:"-"`
}

// isMCP reports whether an MCP client started this process, and so chose its folder and its environment variables.
func (c Caller) isMCP() bool { return c.Client == "mcp" }

// hasFlags reports whether the caller types a command line.
func (c Caller) hasFlags() bool { return len(c.CommandLine) > 0 }

// Tool is "#reviewComments" in chat, but "`review-reader list`" in a terminal.
func (c Caller) Tool(name string) string { return cmp.Or(c.Tools[name], "#"+name) }

// input is "`waitSeconds`" for an agent, but "`--wait`" in a terminal.
func (c Caller) input(name string) string { return "`" + cmp.Or(c.CommandLine[name], name) + "`" }

// toolWith names a tool with one input, and with its value unless that is empty.
func (c Caller) toolWith(tool, input, value string) string {
	switch {
	case c.hasFlags() && value == "":
		return fmt.Sprintf("`%s %s`", c.CommandLine[tool], c.CommandLine[input])
	case c.hasFlags():
		return fmt.Sprintf("`%s %s %s`", c.CommandLine[tool], c.CommandLine[input], value)
	case value == "":
		return fmt.Sprintf("%s and %s", c.Tool(tool), c.input(input))
	}
	return fmt.Sprintf("%s and %s %q", c.Tool(tool), c.input(input), value)
}

// advice is words about a tool or an input, which are left out for someone who has neither.
func (c Caller) advice(format string, args ...any) string {
	if c.HasNoTools {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// either chooses between words for a caller of tools and words for a person who clicks.
func (c Caller) either(forCaller, forPerson string) string {
	if c.HasNoTools {
		return forPerson
	}
	return forCaller
}

// safeToRepeat ends the report of a write whose outcome is not known.
func (c Caller) safeToRepeat() string {
	return c.either("Repeating this call is safe", "It is safe to try again")
}

// callAgain tells how to get what follows a cursor.
func (c Caller) callAgain(cursor string) string {
	if c.hasFlags() {
		return fmt.Sprintf("Call again with the same flags and `%s %s`.", c.CommandLine["cursor"], cursor)
	}
	return fmt.Sprintf("Call again with the same input and cursor %q.", cursor)
}
