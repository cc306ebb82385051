package markdown

import "strings"

// Image is a picture with the markup that holds nothing else: <picture>, <sub>, a link.
type Image struct {
	Span
	Alt    string
	URL    string
	Linked bool // it leads to another page, as a button does
}

// Images returns the images of t, in Markdown or HTML, in order.
func (t Text) Images() []Image {
	if !strings.Contains(t.mask, "![") && !strings.Contains(t.mask, "<img") {
		return nil
	}
	var images []Image
	var wrappers []Tag // the opening tags directly before at
	for at := 0; at < len(t.mask); {
		var image Image
		var tag Tag
		switch t.mask[at] {
		case '<':
			if tag, _ = readTag(t.mask, at); tag.Name == "img" && !tag.Closing {
				image = Image{Span: tag.Span, Alt: t.attribute(tag, "alt"), URL: t.attribute(tag, "src")}
			}
		case '!':
			image = t.markdownImage(at)
		}
		switch {
		case image.End > 0:
			images = append(images, t.withWrappers(image, wrappers))
			wrappers, at = wrappers[:0], images[len(images)-1].End
		case tag.Name == "source":
			at = tag.End
		case !tag.Closing && (tag.Name == "a" || tag.Name == "picture" || tag.Name == "sub" || tag.Name == "sup"):
			wrappers, at = append(wrappers, tag), tag.End
		case isSpace(t.mask[at]):
			at++
		default:
			wrappers, at = wrappers[:0], max(at+1, tag.End)
		}
	}
	return images
}

// markdownImage reads ![alt](url) at start, or the link that holds only that. Its End is 0 if there is none.
func (t Text) markdownImage(start int) Image {
	if !strings.HasPrefix(t.mask[start:], "![") {
		return Image{}
	}
	tail := delimitedEnd(t.mask, start+1, ']', "[\n")
	if tail == 0 {
		return Image{}
	}
	end := linkTailEnd(t.mask, tail)
	if end == 0 {
		return Image{}
	}
	image := Image{Span: Span{start, end}, Alt: t.Source[start+2 : tail-1], URL: t.Source[tail+1 : end-1]}
	if strings.HasSuffix(t.mask[:start], "[") && strings.HasPrefix(t.mask[end:], "]") {
		if end = linkTailEnd(t.mask, end+1); end > 0 {
			image.Span, image.Linked = Span{start - 1, end}, true
		}
	}
	return image
}

func (t Text) withWrappers(image Image, wrappers []Tag) Image {
	for i := len(wrappers) - 1; i >= 0; i-- {
		at := skipSpace(t.mask, image.End)
		if !strings.HasPrefix(t.mask[at:], "</"+wrappers[i].Name+">") {
			break
		}
		image.Span = Span{wrappers[i].Start, at + len("</>") + len(wrappers[i].Name)}
		image.Linked = image.Linked || len(t.attribute(wrappers[i], "href")) > len("#")
	}
	return image
}
