package present

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoImageIsLoaded(t *testing.T) {
	for source, want := range map[string]string{
		"See ![a cat](https://x.example/c.png).":          "See Image: [a cat](https://x.example/c.png).",
		"!![a][b]\n\n[b]: https://x.example/c.png":        "!Image: [a][b]\n\n[b]: https://x.example/c.png",
		`<img src="https://x.example/c.png">`:             "[Image](https://x.example/c.png)",
		`<img alt="a cat" src="https://x.example/c.png">`: "Image: [a cat](https://x.example/c.png)",
		"Use `vec![1]`!": "Use `vec![1]`!",
		"```\n![a](https://x.example/c.png)\n```": "```\n!\u200B[a](https://x.example/c.png)\n```",
	} {
		assert.Equal(t, want, forEditor(source))
	}
}
