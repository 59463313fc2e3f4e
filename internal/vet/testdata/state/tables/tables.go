// Package tables is game code only because a game imports it.
package tables

var (
	Hits  int
	calls int
)

func Next() int {
	calls++ // want "the package-level variable calls"
	return calls
}
