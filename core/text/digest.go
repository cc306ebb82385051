package text

import (
	"crypto/sha256"
	"encoding/hex"
)

// Digest fingerprints parts. Ids and the state file hold these values, so the method must never change.
func Digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write([]byte(part))
		hash.Write([]byte{0})
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
}
