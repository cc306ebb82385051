// Repack compresses a zip file again at the highest level, for which vsce has no option.
package main

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: repack FILE")
	}
	if err := repack(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func repack(file string) error {
	before, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	from, err := zip.NewReader(bytes.NewReader(before), int64(len(before)))
	if err != nil {
		return err
	}
	var after bytes.Buffer
	to := zip.NewWriter(&after)
	to.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestCompression) })
	for _, entry := range from.File {
		if err := recompress(to, entry); err != nil {
			return err
		}
	}
	if err := to.Close(); err != nil {
		return err
	}
	return os.WriteFile(file, after.Bytes(), 0o644)
}

func recompress(to *zip.Writer, entry *zip.File) error {
	r, err := entry.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	header := entry.FileHeader
	w, err := to.CreateHeader(&header)
	if err == nil {
		_, err = io.Copy(w, r)
	}
	return err
}
