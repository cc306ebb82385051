package present

import (
	"strings"
	"unicode/utf8"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// longestParsed bounds the time that one body can take. A longer one is taken as all prose, which is safe.
const longestParsed = 10_000

func forEditor(source string) string { return withoutImages(markdown.Portable(source)) }

// withoutImages turns each image into a link. The editor runs no command and no HTML in untrusted Markdown, but it
// does load images, which would tell a stranger who is reading.
func withoutImages(source string) string {
	const opening = "!["
	if source = withoutRawTags(source); !strings.Contains(source, opening) {
		return source
	}
	prose := proseOf(source)
	// The editor's parser may disagree about what is code, so `vec![1]` stays only if it could be no image anyway.
	lastTarget, hasDefinitions := strings.LastIndex(source, "]("), strings.Contains(source, "]:")
	var inert strings.Builder
	for at := 0; at < len(source); at++ {
		switch {
		case !strings.HasPrefix(source[at:], opening):
			inert.WriteByte(source[at])
		case strings.HasPrefix(prose[at:], "![]"): // a link without words could not be seen
			inert.WriteString("[Image")
			at++
		case strings.HasPrefix(prose[at:], opening):
			inert.WriteString("Image: ")
		case at < lastTarget || hasDefinitions:
			inert.WriteString("!\u200B")
		default:
			inert.WriteByte('!')
		}
	}
	return inert.String()
}

func proseOf(source string) string {
	if len(source) > longestParsed {
		return source
	}
	return markdown.Parse(source).Prose()
}

// withoutRawTags disarms the tags after which the editor's parser stops escaping text, in case it takes for prose what
// we take for code. It drops <code>, but then passes on <img/src=…>, which is no tag to it and an image to the window.
func withoutRawTags(source string) string {
	lastOpening := strings.LastIndex(strings.ReplaceAll(source, "</", "  "), "<")
	var inert strings.Builder
	copied := 0
	for at := range lastOpening {
		if opensRawTag(source[at:]) {
			inert.WriteString(source[copied:at+1] + "\u200B")
			copied = at + 1
		}
	}
	return inert.String() + source[copied:]
}

func opensRawTag(s string) bool {
	if s[0] != '<' {
		return false
	}
	for _, name := range []string{"pre", "code", "kbd", "script"} {
		// The parser takes Unicode's spaces too for the end of a name.
		if end := 1 + len(name); end < len(s) && strings.EqualFold(s[1:end], name) && (s[end] == '>' || s[end] <= ' ' || s[end] >= utf8.RuneSelf) {
			return true
		}
	}
	return false
}

// bodyOf is the comment's text, then the code that was reviewed if that has changed, and then its suggestion.
func bodyOf(c *model.Placed) string {
	parts := []string{markdown.Portable(c.Body)}
	if isAnnotation(c) {
		parts[0] = literal(c.Body)
	}
	if (c.Code != nil || c.Suggestion != nil) && len(c.Body) <= longestParsed {
		parts[0] = markdown.CloseFence(parts[0])
	}
	if c.Code != nil && c.Suggestion == nil {
		parts = append(parts, "**The code that was reviewed:**", text.Fence(languageOf(c.File), *c.Code))
	}
	if c.Suggestion != nil {
		heading := "Suggested change" + when(c.SuggestedIn != nil, " from a reply below")
		if c.Applied {
			heading += ", which is applied"
		} else if c.Anchor != model.Exact {
			heading += ", to the code that was reviewed"
		}
		parts = append(parts, "**"+heading+":**", text.Fence("diff", suggestedChange(c)))
	}
	return withoutImages(strings.TrimSpace(strings.Join(parts, "\n\n")))
}

// languageOf is the file's extension, which the editor takes for a language's name where it knows one.
func languageOf(file string) string {
	extension := strings.ToLower(file[strings.LastIndexAny(file, "./")+1:])
	if strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		return ""
	}
	return extension
}
