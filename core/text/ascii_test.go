package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryByte(t *testing.T) {
	const digits, upper, lower = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"
	for want, fits := range map[string]func(byte) bool{
		digits: IsDigit, upper: IsUpper, lower: IsLower, upper + lower: IsLetter, digits + upper + lower: IsAlnum,
	} {
		var got []byte
		for b := range 256 {
			if fits(byte(b)) {
				got = append(got, byte(b))
			}
		}
		assert.Equal(t, want, string(got))
	}
}

func TestSkip(t *testing.T) {
	for from, want := range []int{2, 2, 2, 5, 5, 5} {
		assert.Equal(t, want, Skip("12a34", from, IsDigit), "from %d", from)
	}
}

func TestHasAnyPrefix(t *testing.T) {
	for text, want := range map[string]bool{"ok 1": true, "PASS": true, "oh": false, "not ok": false, "": false} {
		assert.Equal(t, want, HasAnyPrefix(text, "ok", "PASS"), text)
	}
}
