package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxDepth bounds goldmark's recursion and its work for each line. A level of a list counts twice.
const maxDepth = 24

var notesKey = parser.NewContextKey()

// notes is what the wrapped parsers learn and goldmark's tree does not keep.
type notes struct {
	source        string
	fences        map[ast.Node]*block
	tooDeep       bool
	firstFootnote int // where the first one is defined, or -1
}

var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(shallow{parser.NewListParser()}, 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(fenceRecorder{parser.NewFencedCodeBlockParser()}, 700),
		util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(parser.NewHTMLBlockParser(), 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	))
})

// parseBlocks returns the leaves of source in order.
func parseBlocks(source string) []block {
	found := &notes{source: source, fences: map[ast.Node]*block{}, firstFootnote: firstFootnote(source)}
	context := parser.NewContext()
	context.Set(notesKey, found)
	root := blockParser().Parse(text.NewReader([]byte(source)), parser.WithContext(context))
	if found.tooDeep {
		return []block{{Span: Span{0, len(source)}, kind: tooDeep}}
	}
	return found.appendLeaves(nil, root, false)
}

func (n *notes) appendLeaves(blocks []block, parent ast.Node, quoted bool) []block {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Blockquote:
			blocks = n.appendLeaves(blocks, node, true)
		case *ast.List, *ast.ListItem:
			blocks = n.appendLeaves(blocks, node, quoted)
		case *ast.FencedCodeBlock:
			n.fences[node].quoted = quoted
			blocks = append(blocks, *n.fences[node])
		case *ast.CodeBlock:
			kind := indentedCode
			if n.firstFootnote >= 0 && node.Lines().Len() > 0 && node.Lines().At(0).Start > n.firstFootnote {
				kind = paragraph // to GitHub, this may be the footnote's next paragraph
			}
			blocks = n.appendLeaf(blocks, kind, node.Lines())
		case *ast.HTMLBlock:
			if node.HasClosure() {
				node.Lines().Append(node.ClosureLine)
			}
			blocks = n.appendLeaf(blocks, rawHTML, node.Lines())
		case *ast.Heading:
			blocks = n.appendLeaf(blocks, n.headingKind(node.Lines()), node.Lines())
		case *ast.Paragraph, *ast.TextBlock:
			blocks = n.appendLeaf(blocks, paragraph, node.Lines())
		}
	}
	return blocks
}

// headingKind takes an underlined heading for a paragraph, since it too may open with link definitions.
func (n *notes) headingKind(lines *text.Segments) blockKind {
	if lines.Len() > 0 && strings.HasSuffix(strings.TrimRight(n.source[:lines.At(0).Start], " \t"), "#") {
		return heading
	}
	return paragraph
}

func (n *notes) appendLeaf(blocks []block, kind blockKind, lines *text.Segments) []block {
	if lines.Len() == 0 {
		return blocks
	}
	leaf := block{kind: kind, Span: Span{lines.At(0).Start, lines.At(0).Stop}}
	for i := 1; i < lines.Len(); i++ {
		line := lines.At(i)
		if line.Start > leaf.End {
			leaf.gaps = append(leaf.gaps, Span{leaf.End, line.Start})
		}
		leaf.End = line.Stop
	}
	if kind == indentedCode {
		leaf.End = leaf.Start + len(strings.TrimRight(n.source[leaf.Start:leaf.End], "\n"))
	}
	return append(blocks, leaf)
}

// shallow is a parser of containers that stops nesting them at maxDepth.
type shallow struct{ parser.BlockParser }

func (p shallow) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	if depth > maxDepth {
		context.Get(notesKey).(*notes).tooDeep = true
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// fenceRecorder notes where the markers of each fence are.
type fenceRecorder struct{ parser.BlockParser }

func (p fenceRecorder) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, line := reader.PeekLine()
	node, state := p.BlockParser.Open(parent, reader, context)
	if node != nil {
		found := context.Get(notesKey).(*notes)
		start := line.Start + strings.IndexAny(found.source[line.Start:], "`~")
		found.fences[node] = &block{kind: fencedCode, Span: Span{start, lineEnd(found.source, start)}}
	}
	return node, state
}

func (p fenceRecorder) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	_, line := reader.PeekLine()
	state := p.BlockParser.Continue(node, reader, context)
	found := context.Get(notesKey).(*notes)
	fence := found.fences[node]
	fence.End, fence.closed = lineEnd(found.source, line.Start), state&parser.Continue == 0
	return state
}
