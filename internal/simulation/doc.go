// Package simulation holds only a test. It plays random histories of a pull request against the whole core, through
// the protocol, and checks what the core says against what the simulator knows to be true.
package simulation
