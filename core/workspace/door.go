package workspace

// Door is the way that a caller came in: the editor, the command line or MCP.
type Door struct {
	Name string `json:"name"`
	// Tools maps each tool's reference name to what a caller at this door types.
	Tools map[string]string `json:"tools"`
}

// Tool names a tool in a message. It is "#reviewComments" in chat, but "`review-reader list`" in a terminal.
func (d Door) Tool(referenceName string) string {
	if name, known := d.Tools[referenceName]; known {
		return name
	}
	return "#" + referenceName
}

// IsMCP reports whether an MCP client started this process, and so chose its folder and its environment variables.
func (d Door) IsMCP() bool { return d.Name == "mcp" }
