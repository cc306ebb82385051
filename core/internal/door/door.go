// Package door knows who is calling, and spells tools and inputs as that caller would type them.
package door

import (
	"cmp"
	"fmt"
)

// Door is the way that a caller came in: the editor, the command line or MCP. Its zero value speaks to an agent in chat.
type Door struct {
	Name string `json:"name"`
	// Tools maps each tool's reference name to what a message calls it.
	Tools map[string]string `json:"tools"`
	// CommandLine maps the names of tools and inputs to commands and flags, for a caller who types those.
	CommandLine map[string]string `json:"commandLine"`
	// PrintsText is set when the caller sees results as text, and not their fields.
	PrintsText bool `json:"printsText"`
	// HasNoTools is set for a person who looks at the editor, and so can pass no input.
	HasNoTools bool `json:"-"`
}

// IsMCP reports whether an MCP client started this process, and so chose its folder and its environment variables.
func (d Door) IsMCP() bool { return d.Name == "mcp" }

// HasFlags reports whether the caller types a command line.
func (d Door) HasFlags() bool { return len(d.CommandLine) > 0 }

// Tool is "#reviewComments" in chat, but "`review-reader list`" in a terminal.
func (d Door) Tool(name string) string { return cmp.Or(d.Tools[name], "#"+name) }

// Input is "`waitSeconds`" for an agent, but "`--wait`" in a terminal.
func (d Door) Input(name string) string { return "`" + cmp.Or(d.CommandLine[name], name) + "`" }

// ToolWith names a tool with one input, and with its value unless that is empty.
func (d Door) ToolWith(tool, input, value string) string {
	switch {
	case d.HasFlags() && value == "":
		return fmt.Sprintf("`%s %s`", d.CommandLine[tool], d.CommandLine[input])
	case d.HasFlags():
		return fmt.Sprintf("`%s %s %s`", d.CommandLine[tool], d.CommandLine[input], value)
	case value == "":
		return fmt.Sprintf("%s and %s", d.Tool(tool), d.Input(input))
	}
	return fmt.Sprintf("%s and %s %q", d.Tool(tool), d.Input(input), value)
}

// Advice is words about a tool or an input, which are left out for someone who has neither.
func (d Door) Advice(format string, args ...any) string {
	if d.HasNoTools {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// Either chooses between words for a caller of tools and words for a person who clicks.
func (d Door) Either(forCaller, forPerson string) string {
	if d.HasNoTools {
		return forPerson
	}
	return forCaller
}

// SafeToRepeat ends the report of a write whose outcome is not known.
func (d Door) SafeToRepeat() string {
	return d.Either("Repeating this call is safe", "It is safe to try again")
}

// CallAgain tells how to get what follows a cursor.
func (d Door) CallAgain(cursor string) string {
	if d.HasFlags() {
		return fmt.Sprintf("Call again with the same flags and `%s %s`.", d.CommandLine["cursor"], cursor)
	}
	return fmt.Sprintf("Call again with the same input and cursor %q.", cursor)
}
