// Package catalog checks and searches the list of games that a program offers.
package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sametick/sametick"
)

// Check returns every mistake in the list and in its games' declarations.
func Check(games []*sametick.Game) error {
	if len(games) == 0 {
		return errors.New("there are no games: pass at least one")
	}
	var mistakes []error
	for i, game := range games {
		mistakes = append(mistakes, game.Check())
		if slices.ContainsFunc(games[:i], func(g *sametick.Game) bool { return g.Name() == game.Name() }) {
			mistakes = append(mistakes, fmt.Errorf("two games are named %q: rename one", game.Name()))
		}
	}
	return errors.Join(mistakes...)
}

// Find returns the game of the given name, or an error that lists those there are.
func Find(games []*sametick.Game, name string) (*sametick.Game, error) {
	names := make([]string, len(games))
	for i, game := range games {
		if names[i] = game.Name(); names[i] == name {
			return game, nil
		}
	}
	return nil, fmt.Errorf("there is no game %.40q: use %s", name, strings.Join(names, " or "))
}
