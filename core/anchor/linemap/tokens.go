package linemap

import (
	"slices"
	"unicode/utf8"

	"copilot-review-reader/core/text"
)

const (
	maxComparedBytes = 1500 // of one line; its start tells a longer line well enough

	punctuationWeight = 3
	wordWeight        = 6 // and one more for each letter
	maxCountedLetters = 8

	sampledLines = 600 // enough to tell which words a file uses all the time
	sampleSlots  = 1 << 12
)

// token is a punctuation mark or a word of a line: a hash above a byte of weight.
// Names are cut into words at capitals and underscores, so a renamed one keeps part of its tokens.
type token uint32

func (t token) weight() int  { return int(t & 0xFF) }
func (t token) isWord() bool { return t.weight() > punctuationWeight }

func newToken(hash uint64, weight int) token { return token(hash*hashPrime>>24)<<8 | token(weight) }

// isLetter includes the bytes of two-byte characters: alphabets, whose words are set off by spaces.
func isLetter(c byte) bool {
	return text.IsLower(c) || text.IsUpper(c) || c >= utf8.RuneSelf && c < 0xE0
}

func appendTokens(tokens []token, line string) []token {
	const caseBit = 'a' - 'A'
	line = line[:min(len(line), maxComparedBytes)]
	for i := 0; i < len(line); {
		c, start, hash := line[i], i, uint64(hashSeed)
		switch {
		case c <= ' ' || c == '_':
			i++
			continue
		case isLetter(c):
			for ; i < len(line) && text.IsUpper(line[i]); i++ {
				if i > start && i+1 < len(line) && text.IsLower(line[i+1]) {
					break // the S of "HTTPServer"
				}
				hash = (hash ^ uint64(line[i]|caseBit)) * hashPrime
			}
			for ; i < len(line) && isLetter(line[i]) && !text.IsUpper(line[i]); i++ {
				hash = (hash ^ uint64(line[i])) * hashPrime
			}
		case text.IsDigit(c):
			for ; i < len(line) && text.IsDigit(line[i]); i++ {
				hash = (hash ^ uint64(line[i])) * hashPrime
			}
		case c >= utf8.RuneSelf: // in Chinese or Japanese, each character counts as a word
			r, size := utf8.DecodeRuneInString(line[i:])
			hash, i = (hash^uint64(r))*hashPrime, i+size
		default:
			tokens = append(tokens, token(c)<<8|punctuationWeight)
			i++
			continue
		}
		tokens = append(tokens, newToken(hash, wordWeight+min(i-start, maxCountedLetters)))
	}
	return tokens
}

// vocabulary knows how common each word is in the current file.
type vocabulary struct {
	source  []string
	sampled int
	counts  []uint16
}

func (v *vocabulary) sample() {
	v.counts = make([]uint16, sampleSlots)
	var tokens []token
	for i := 0; i < len(v.source); i += len(v.source)/sampledLines + 1 {
		tokens = appendTokens(tokens[:0], v.source[i])
		for _, t := range tokens {
			count := &v.counts[t>>8%sampleSlots]
			*count = min(*count+1, sampledLines)
		}
		v.sampled++
	}
}

// discount lowers the weight of a word that many lines have: sharing it says little.
func (v *vocabulary) discount(t token) token {
	const (
		halvedAtOneLineIn = 8
		minSample         = 40 // in a short file, a word that comes twice is not yet common
	)
	if !t.isWord() {
		return t
	}
	lines := max(v.sampled, minSample)
	weight := t.weight() * lines / (lines + halvedAtOneLineIn*int(v.counts[t>>8%sampleSlots]))
	return t&^0xFF | token(max(weight, punctuationWeight+1))
}

// bag is the sorted tokens of a line and the sum of their weights.
type bag struct {
	tokens []token
	weight int
}

// bagRef is a bag inside document.tokens. It is zero until the line is first compared.
type bagRef struct{ start, end, weight int32 }

func (d *document) bag(i int) bag {
	ref := &d.bags[i]
	if ref.end == 0 {
		d.fillBag(ref, d.lines[i])
	}
	return bag{(*d.tokens)[ref.start:ref.end], int(ref.weight)}
}

func (d *document) fillBag(ref *bagRef, line string) {
	if d.vocabulary.counts == nil {
		d.vocabulary.sample()
	}
	start := len(*d.tokens)
	if room := min(len(line), maxComparedBytes); cap(*d.tokens)-start < room {
		*d.tokens = slices.Grow(*d.tokens, start+4*room) // append's own growth would copy far more
	}
	*d.tokens = appendTokens(*d.tokens, line)
	tokens, weight := (*d.tokens)[start:], 0
	for n, t := range tokens {
		tokens[n] = d.vocabulary.discount(t)
		weight += tokens[n].weight()
	}
	slices.Sort(tokens)
	*ref = bagRef{int32(start), int32(len(*d.tokens)), int32(weight)}
}
