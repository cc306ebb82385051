// Package digest makes the short fingerprints behind ids and "has this changed?" checks.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
)

// Of fingerprints parts. Ids and the state file hold these values, so the method must never change.
func Of(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write([]byte(part))
		hash.Write([]byte{0})
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
}
