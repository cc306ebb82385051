//go:build !wasip1

// On other targets this package holds only the tests that run the built module in wazero.
package main

func main() {}
