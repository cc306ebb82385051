package bots

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// withoutBadges removes buttons and a severity badge, and puts any other badge's words in its place.
// An image that is not a badge may be evidence, and stays. An unknown bot's linked badge may be no button.
func (l *layout) withoutBadges(t markdown.Text) (markdown.Text, model.Severity) {
	badges := slices.DeleteFunc(t.Images(), func(image markdown.Image) bool { return !isBadge(image, t) })
	var stated []model.Severity
	for _, badge := range badges {
		if severity := severityNamed(strings.ToLower(badge.Alt)); severity != "" {
			stated = append(stated, severity)
		}
	}
	// Where severities differ, several remarks share the body, and each keeps its badge as a word such as "P1".
	mixed := len(slices.Compact(stated)) > 1
	edits := make([]markdown.Edit, len(badges))
	for i, badge := range badges {
		isSeverity := severityNamed(strings.ToLower(badge.Alt)) != ""
		edits[i].Span = badge.Span
		if badge.Alt != "" && (isSeverity && mixed || !isSeverity && (!badge.Linked || l.isUnknown)) {
			edits[i].With = markdown.Flat(badge.Alt)
		} else {
			edits[i].End = len(t.Source) - len(strings.TrimLeft(t.Source[badge.End:], " "))
		}
	}
	if mixed {
		return t.Apply(edits), ""
	}
	return t.Apply(edits), cmp.Or(stated...)
}

func isBadge(image markdown.Image, in markdown.Text) bool {
	for _, sign := range [...]string{".svg", "badge", "button", "shields.io", "qodo.ai/", "sonarsource.github.io/"} {
		if strings.Contains(image.URL, sign) {
			return true
		}
	}
	return strings.Contains(in.Slice(image.Span).Source, "<picture")
}

// withoutLayout removes the tags that only arrange text, from the lines that are written in HTML.
func withoutLayout(t markdown.Text) markdown.Text {
	var edits []markdown.Edit
	for at, line := range t.Lines() {
		if prose := strings.TrimLeft(line.Prose(), "> "); !strings.HasPrefix(prose, "<") && !strings.Contains(prose, "</") {
			continue
		}
		for tag := range line.Tags() {
			if with, ok := plainForm(tag, line); ok {
				span := markdown.Span{Start: at.Start + tag.Start, End: at.Start + tag.End}
				edits = append(edits, markdown.Edit{Span: span, With: markdown.Flat(with)})
			}
		}
	}
	return t.Apply(edits)
}

func plainForm(tag markdown.Tag, line markdown.Text) (string, bool) {
	switch tag.Name {
	case "code":
		return "`", true
	case "summary", "br", "td", "th", "li", "p", "h1", "h2", "h3", "h4", "h5", "h6":
		if (tag.Closing || tag.Name == "br") && tag.End < len(line.Source) {
			return "\n", true
		}
		return "", true
	case "details", "blockquote", "dl", "dd", "div", "pre", "sub", "sup", "b", "strong", "i", "em",
		"table", "thead", "tbody", "tr", "ul", "hr":
		return "", true
	}
	return "", false
}

// withoutPermalinks keeps only the text of a link such as [`a.go#L3-L5`](…/blob/…/a.go#L3-L5), which says it all.
func withoutPermalinks(t markdown.Text) markdown.Text {
	var cuts []markdown.Span
	for at, line := range t.Lines() {
		open, middle := strings.Index(line.Prose(), "["), strings.Index(line.Prose(), "](http")
		if open < 0 || middle < open {
			continue
		}
		place, target := strings.Trim(line.Source[open+1:middle], "`"), line.Source[middle:]
		if strings.Contains(place, "#L") && strings.HasSuffix(target, "/"+place+")") && !strings.Contains(target, " ") {
			cuts = append(cuts,
				markdown.Span{Start: at.Start + open, End: at.Start + open + 1},
				markdown.Span{Start: at.Start + middle, End: at.End})
		}
	}
	return t.Without(cuts)
}

// trimDecoration removes the rules, empty quotes and blank lines that are left at either end, or doubled, once noise has gone.
func trimDecoration(t markdown.Text) markdown.Text {
	var cuts []markdown.Span
	end, afterText := 0, false
	for at, line := range t.Lines() {
		if afterText && at.Start > end+len("\n\n") {
			cuts = append(cuts, markdown.Span{Start: end + 1, End: end + 1}) // blank lines collapse at a cut
		}
		switch {
		case strings.Trim(strings.ReplaceAll(line.Prose(), "&nbsp;", ""), "> ") != "" && !isRule(line):
			end, afterText = at.End, true
		case afterText:
			afterText = false
		default:
			cuts = append(cuts, at)
		}
	}
	return t.Without(append(cuts, markdown.Span{Start: end, End: len(t.Source)})).Trim()
}

func isRule(line markdown.Text) bool {
	rule := strings.TrimSpace(line.Prose())
	return len(rule) >= len("---") && strings.Trim(rule, "-_*") == ""
}

// isAlertMarker reports whether line is the "> [!NOTE]" that gives a quote its colour.
func isAlertMarker(line markdown.Text) bool {
	marker := strings.Trim(line.Prose(), "> ")
	return strings.HasPrefix(marker, "[!") && strings.Index(marker, "]") == len(marker)-1
}
