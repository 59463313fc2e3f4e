//go:build !js

package main

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/examples/internal/tag"
	"github.com/sametick/sametick/geom"
)

// The yard has a row to a unit, and two columns, since a character is twice as tall as it is wide.
const rows, columns = 2*tag.Radius + 1, 4*tag.Radius + 1

// draw returns the lines of a picture of the yard, with a list of the players beside it.
func draw(game *sametick.Game, w *sametick.World, seats []client.Seat, me sametick.Player) []string {
	var cells [rows][columns]string
	for y := range cells {
		for x := range cells[y] {
			cells[y][x] = " "
			if x%2 == 0 && (geom.Vec2{X: float64(x)/2 - tag.Radius, Y: float64(y) - tag.Radius}).Len() < tag.Radius+0.5 {
				cells[y][x] = "·"
			}
		}
	}
	var legend [rows]string
	for i, seat := range seats {
		r := sametick.KindOf[tag.Runner](game).Of(w, seat.Player)
		if r == nil || i >= len(legend) {
			continue
		}
		mark, colour, note := rune('A'+i), cyan, ""
		if seat.Player == me {
			mark, colour = '@', yellow
		}
		if r.It {
			colour, note = red, " is it"
		}
		sprite := fmt.Sprintf("%s%c%s", colour, mark, normal)
		pos := r.Pos.Limit(tag.Radius) // What is drawn can overshoot a little.
		cells[int(math.Round(pos.Y+tag.Radius))][int(math.Round(2*(pos.X+tag.Radius)))] = sprite
		legend[i] = sprite + " " + plain(seat.Name) + note
	}
	var lines []string
	for y := range cells {
		lines = append(lines, strings.Join(cells[y][:], "")+"  "+legend[y])
	}
	return append(lines, "", "Arrows or WASD turn, Space stops, Q quits.")
}

// plain makes others' text safe to print, since a terminal would obey an escape sequence in it.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, text)
}
