package text

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyWhatDiffersIsShown(t *testing.T) {
	for _, test := range [][3]string{
		{"a", "b", "- a|+ b"},
		{"a b", "", "- a|- b"},
		{"", "a", "+ a"},
		{"a b c d e", "a b c d e", "  a|  b|  …"},
		{"a b c d e f g", "a b c D e f g", "  a|  b|  c|- d|+ D|  e|  f|  g"},
		{"a b c d e f g h i", "a b c d E f g h i", "  …|  c|  d|- e|+ E|  f|  g|  …"},
		{"a b c d e f g", "A b c d e f G", "- a|+ A|  b|  c|  d|  e|  f|- g|+ G"},
		{"a b c d e f g h", "A b c d e f g", "- a|+ A|  b|  c|  …|  f|  g|- h"},
	} {
		assert.Equal(t, test[2], strings.ReplaceAll(Diff(strings.Fields(test[0]), strings.Fields(test[1])), "\n", "|"))
	}
}
