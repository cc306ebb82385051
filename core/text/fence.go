package text

import "strings"

// Fence wraps code in a Markdown fence that nothing in it can close.
func Fence(language, code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += fence[:len(fence)/3]
	}
	return fence + language + "\n" + code + "\n" + fence
}
