// Command buildwasm builds the WASM module.
package main

import (
	"flag"
	"log"

	"copilot-review-reader/internal/wasmbuild"
)

func main() {
	out := flag.String("o", "dist/core.wasm", "where to write the module")
	tags := flag.String("tags", "", "build tags")
	flag.Parse()
	if err := wasmbuild.Build(*out, *tags); err != nil {
		log.Fatal(err)
	}
}
