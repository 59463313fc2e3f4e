package arena

import (
	"math"

	"github.com/sametick/sametick/physics"
)

var (
	fortress = buildFortress()
	level    = fortress.level()
)

// buildFortress lays out four like wings round a well. The court and its docks are
// at height 0, the terraces, bridges and deck at 3, and the towers at 6. North is -Z.
func buildFortress() *layout {
	l := &layout{DeathZone: -24}
	for turns := range 4 {
		w := wing{l, turns}
		w.floors()
		w.cover()
		w.places()
	}
	middle := wing{layout: l}
	middle.box("deck", at(-7, 2.7, -7), at(7, 3, 7))
	middle.add("spire", physics.Solid{Base: at(0, 3, 0), Size: at(2.6, 4, 2.6), Yaw: math.Pi / 4})
	return l
}

func (w wing) floors() {
	w.box("court", at(-3, -2, -18), at(18, 0, -3))
	w.box("court", at(-20, -2, -31), at(-10, 0, -18)) // the dock
	w.box("terrace", at(-10, -2, -28), at(12, 3, -18))
	w.box("tower", at(20, -2, -28), at(28, 6, -20))
	w.box("deck", at(-1.75, 2.7, -18), at(1.75, 3, -7)) // the bridge

	w.ramp(at(8, 0, -11), at(8, 3, -18), 4)
	w.ramp(at(12, 3, -26), at(20, 6, -26), 4)
	w.box("deck", at(12, 2.4, -28), at(20, 3, -24))
	const steps, rise, tread = 9, 0.3, 0.6
	for i := range steps {
		height, edge := float64(float64(steps-i)*rise), -10-float64(float64(i)*tread)
		w.box("ramp", at(edge-tread, 0, -28), at(edge, height, -24))
	}
}

func (w wing) cover() {
	// In the court: a pillar of the deck, a screen before the dock, and crates.
	w.box("wall", at(5.4, 0, -6.6), at(6.6, 2.7, -5.4))
	w.add("wall", physics.Solid{Base: at(-14.5, 0, -14), Size: at(4, 2.4, 0.6), Yaw: math.Pi / 4})
	w.box("crate", at(-6.5, 0, -13.5), at(-4.5, 2, -11.5))
	w.box("crate", at(-4.5, 0, -13.3), at(-3.3, 1, -12.1))
	w.add("crate", physics.Solid{Base: at(-12, 0, -29.6), Size: at(1.4, 1.4, 1.4), Yaw: 0.3})

	// On the terrace: a parapet, a gate to the bridge, a back wall and a crate.
	w.box("wall", at(-10, 3, -18.5), at(-5, 4.1, -18))
	w.box("wall", at(-2.75, 3, -19), at(-1.75, 6.4, -18))
	w.box("wall", at(1.75, 3, -19), at(2.75, 6.4, -18))
	w.box("ramp", at(-3.25, 6.4, -19.2), at(3.25, 7.1, -17.8))
	w.box("wall", at(-5, 3, -28), at(5, 6, -27.4))
	w.add("crate", physics.Solid{Base: at(4, 3, -24), Size: at(2, 2, 2), Yaw: 0.2})

	// On the deck and the tower.
	w.box("wall", at(3.5, 3, -7), at(7, 4.1, -6.5))
	w.box("wall", at(20, 6, -23), at(20.5, 7.1, -20))
	w.box("wall", at(20.5, 6, -20.5), at(23, 7.1, -20))
	w.box("spire", at(26, 6, -28), at(28, 11, -26))
}

// places adds spawn points, pickups, and the paths that join them.
func (w wing) places() {
	var (
		well, underBridge, alcove = at(0, 0, -5), at(0, 0, -9), at(0, 0, -16)
		corner, screen            = at(8.5, 0, -8.5), at(-11, 0, -16)
		dock, quay, stairFoot     = at(-13, 0, -21), at(-17.5, 0, -22), at(-17.5, 0, -26)
		stairHead, parapet, gate  = at(-8, 3, -26), at(-6, 3, -22), at(0, 3, -21)
		rampHead, towerFoot       = at(8, 3, -20.5), at(10, 3, -26)
		towerHead, tower          = at(22, 6, -26), at(24, 6, -24)
		deck, deckCorner          = at(0, 3, -4.5), at(-4, 3, -4)
	)
	w.spawns(quay, parapet, towerFoot, screen)
	w.pickup(pickup{Pos: well, Heals: true})
	w.pickup(pickup{Pos: tower, Heals: true})
	w.pickup(pickup{Pos: alcove})
	w.pickup(pickup{Pos: dock})

	w.path(corner, underBridge, westward(corner), screen, dock, quay, stairFoot, stairHead, parapet, gate, rampHead, corner)
	w.path(well, underBridge, alcove, screen)
	w.path(rampHead, towerFoot, towerHead, tower)
	w.path(gate, deck, deckCorner, westward(deck))
}
