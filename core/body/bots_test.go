package body

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/internal/bots"
)

func TestEveryLayoutHasRules(t *testing.T) {
	for b := range bots.All() {
		assert.True(t, int(b.Layout) < len(layouts) && layouts[b.Layout] != nil, "Add the layout of %s to layouts.", b.Name)
	}
}
