package wording

import (
	"errors"
	"strings"
)

// Explained is an error whose causes have sentences of their own.
type Explained struct {
	Clause string
	Causes []string
}

func (e Explained) Error() string { return e.Clause }

// Failure ends an error's clause, and adds its causes if it has any.
func Failure(err error) string {
	var explained Explained
	errors.As(err, &explained)
	return strings.Join(append([]string{err.Error() + "."}, explained.Causes...), " ")
}
