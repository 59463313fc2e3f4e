// Package catalog checks, searches and describes the list of games that a program offers.
package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/core"
)

// Check returns every mistake in the list and in its games' declarations.
func Check(games []*sametick.Game) error {
	if len(games) == 0 {
		return errors.New("there are no games: pass at least one")
	}
	var mistakes []error
	for i, game := range games {
		mistakes = append(mistakes, core.GameOf(game).Check())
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

// Describe returns what a lobby shows of a game.
func Describe(game *sametick.Game) api.Game {
	def := core.GameOf(game)
	var settings []api.Setting
	for i, s := range def.RoomSettings() {
		settings = append(settings, api.Setting{
			Name: s.Name, Label: s.Label, Default: s.Format(s.Default), Min: s.Min, Max: s.Max, Options: s.Options,
			Advanced: i >= len(def.Settings),
		})
	}
	return api.Game{
		Name: def.Name, Title: def.Title, Blurb: def.Blurb, Seats: def.Seats, Bots: def.NewBot != nil, Settings: settings,
	}
}
