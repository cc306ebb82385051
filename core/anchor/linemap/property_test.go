package linemap_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/internal/seededits"
)

// checkPromises holds a placement of the reviewed lines to what is true of any input.
func checkPromises(t *testing.T, p linemap.Placement, reviewed, current []string) {
	t.Helper()
	if !p.Lines.Within(max(len(current), 1)) {
		t.Fatalf("%v lies outside a file of %d lines", p, len(current))
	}
	switch p.Anchor {
	case model.Exact:
		require.Equal(t, reviewed, p.Lines.Of(current))
	case model.Deleted:
		require.Equal(t, 1, p.Lines.Len())
	}
}

// checkRandomRanges maps ranges of old, and locates them from excerpts with random context.
func checkRandomRanges(t *testing.T, random *rand.Rand, old, current []string) {
	t.Helper()
	target := linemap.NewTarget(current)
	mapper := target.From(old)
	for range 20 {
		start := 1 + random.IntN(len(old))
		r := lines(start, min(start+random.IntN(6), len(old)))
		kept := lines(max(r.Start-random.IntN(40), 1), r.End)
		excerpt := linemap.Excerpt{FirstLine: kept.Start, Lines: kept.Of(old)}
		located := target.Locate(excerpt, r)
		for _, p := range []linemap.Placement{mapper.Map(r), located} {
			checkPromises(t, p, r.Of(old), current)
			require.NotEqual(t, model.UnknownAnchor, p.Anchor)
		}
		require.Equal(t, located, linemap.NewTarget(current).Locate(excerpt, r), "earlier calls changed the answer")
	}
}

func TestPromisesHoldForRewrittenSamples(t *testing.T) {
	for _, language := range seededits.Languages {
		for seed := range uint64(40) {
			change := seededits.Rewrite(seededits.Sample(language), seed, 1+int(seed))
			checkRandomRanges(t, rand.New(rand.NewPCG(seed, 1)), change.Old, change.New)
		}
	}
}

func TestPromisesHoldForRepetitiveTexts(t *testing.T) {
	stock := []string{"}", "\t}", "", "if err != nil {", "\treturn nil", "send(user,", "\tbody)", "send(user, body)"}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 2))
		pick := func(int) string { return stock[random.IntN(1+int(seed)%len(stock))] }
		checkRandomRanges(t, random, generate(1+random.IntN(200), pick), generate(random.IntN(200), pick))
	}
}

func TestNoFalseExactAfterOneEdit(t *testing.T) {
	for _, language := range seededits.Languages {
		for seed := range uint64(200) {
			change := seededits.Rewrite(seededits.Sample(language), seed, 1)
			mapper := linemap.NewTarget(change.New).From(change.Old)
			for i, want := range change.Want {
				if p := mapper.Map(line(i + 1)); p.Anchor == model.Exact && strings.TrimSpace(change.Old[i]) != "" {
					assert.Equal(t, want, p.Lines, "%s, seed %d, line %d", language, seed, i+1)
				}
			}
		}
	}
}

func TestLinesWellBelowAnInsertionAreExact(t *testing.T) {
	for _, language := range seededits.Languages {
		old := seededits.Sample(language)
		for at := range old {
			mapper := linemap.NewTarget(slices.Insert(slices.Clone(old), at, "NEW")).From(old)
			for n := at + 2; n <= len(old); n++ {
				assert.Equal(t, exact(line(n+1)), mapper.Map(line(n)), "%s, inserted at %d", language, at+1)
			}
		}
	}
}

func TestHeavyRewritesMeetTheAccuracyTarget(t *testing.T) {
	const target = 0.85
	for _, language := range seededits.Languages {
		old := seededits.Sample(language)
		right, touched := 0, 0
		for seed := range uint64(20) {
			change := seededits.Rewrite(old, seed, len(old)/3)
			mapper := linemap.NewTarget(change.New).From(old)
			for i, want := range change.Want {
				if old[i] == "" || !want.IsZero() && change.New[want.Start-1] == old[i] {
					continue
				}
				touched++
				if p := mapper.Map(line(i + 1)); want.IsZero() == (p.Anchor == model.Deleted) && (want.IsZero() || p.Lines.Start == want.Start) {
					right++
				}
			}
		}
		assert.GreaterOrEqual(t, float64(right)/float64(touched), target, language)
	}
}

func FuzzMap(f *testing.F) {
	f.Add(load+save+ping, ping+load, 9, 12)
	f.Add("a\nx\nx\nb", "a\nx\nb", 2, 2)
	f.Add("send(a, b)\n}\n", "send(\n\ta,\n\tb,\n)\n}\n", 1, 2)
	f.Add("\xff\n\n", "", -1, 7)
	f.Fuzz(func(t *testing.T, oldText, currentText string, start, end int) {
		old, current := text.Lines(oldText), text.Lines(currentText)
		mapper := linemap.NewTarget(current).From(old)
		ranges := []text.Range{lines(start, end)}
		for n := range old {
			ranges = append(ranges, line(n+1), lines(n+1, n+3))
		}
		for _, r := range ranges {
			p := mapper.Map(r)
			if !r.Within(len(old)) {
				require.Equal(t, unknown(r.Clamp(len(current))), p)
				continue
			}
			checkPromises(t, p, r.Of(old), current)
		}
	})
}

func FuzzLocate(f *testing.F) {
	f.Add(load, save+load, 1, 2, 5)
	f.Add("x\nx", "x", 40, 39, 41)
	f.Add("send(a, b)", "send(\n\ta,\n\tb,\n)\n", 7, 7, 7)
	f.Add("", "\n", 0, 0, 0)
	f.Fuzz(func(t *testing.T, excerptText, currentText string, first, start, end int) {
		excerpt, current := linemap.Excerpt{FirstLine: first, Lines: text.Lines(excerptText)}, text.Lines(currentText)
		target := linemap.NewTarget(current)
		for _, r := range []text.Range{lines(start, end), line(first + len(excerpt.Lines) - 1)} {
			var reviewed []string // stays nil, which no exact placement equals, unless the excerpt covers r
			if inExcerpt := lines(r.Start-first+1, r.End-first+1); inExcerpt.Within(len(excerpt.Lines)) {
				reviewed = inExcerpt.Of(excerpt.Lines)
			}
			checkPromises(t, target.Locate(excerpt, r), reviewed, current)
		}
	})
}
