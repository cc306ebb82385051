package markdown

import "strings"

// CloseFence ends a fenced block that source leaves open, so that more can be written below it.
func CloseFence(source string) string {
	if !strings.Contains(source, "```") && !strings.Contains(source, "~~~") {
		return source
	}
	if fences := Parse(source).Fences; len(fences) > 0 {
		if last := fences[len(fences)-1]; !last.Closed && !last.Quoted {
			opening := strings.TrimLeft(source[last.Start:], " ")
			return source + "\n" + opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
		}
	}
	return source
}
