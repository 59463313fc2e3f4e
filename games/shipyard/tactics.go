package shipyard

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	reaction = 130 * time.Millisecond
	// lag is the seconds from a bot's deciding to its seeing the result, on a middling network.
	lag = 0.2
	// cruise is the speed at which a bot likes to close in, or to get clear.
	cruise = 14
)

// A battery is all the weapons that face one way. Speed and reach are means, weighted by firepower.
type battery struct{ power, speed, reach float64 }

func (g *Grid) batteries() (all [4]battery, strongest int) {
	for _, m := range g {
		if weapon, b := &parts[m.Part], &all[m.Facing]; m.Part.weapon() {
			power := float64(weapon.Damage) / weapon.Cooldown
			b.power += power
			b.speed += float64((weapon.Speed - b.speed) * (power / b.power))
			b.reach += float64((float64(weapon.Speed*weapon.Lifetime) - b.reach) * (power / b.power))
			if b.power > all[strongest].power {
				strongest = m.Facing
			}
		}
	}
	return all, strongest
}

// lead returns where to point a battery, from a ship, so that its shots meet an enemy.
func (b battery) lead(s, enemy *Ship) geom.Vec2 {
	aim := enemy.Pos.Sub(s.Pos)
	for range 3 {
		aim = enemy.Pos.Sub(s.Pos).Add(enemy.Vel.Sub(s.Vel).Scale(lag + min(aim.Len()/b.speed, 2)))
	}
	return aim
}

// fight circles the nearest enemy with the strongest battery toward it. With no weapons left, it rams.
func (b *bot) fight(w *sametick.World, s *Ship) (in Input) {
	enemy := &Ship{}
	nearest := math.Inf(1)
	for other := range b.ships.All(w) {
		if distance := other.Pos.Sub(s.Pos).Len(); other != s && distance < nearest {
			enemy, nearest = other, distance
		}
	}
	if b.wait.Ready(w) {
		b.wait.Start(w, seconds(between(w, 1.5, 3)))
		b.orbit, b.wobble = between(w, -1, 1), between(w, -3, 3)
	}
	batteries, main := s.Cells.batteries()
	toward := enemy.Pos.Sub(s.Pos)
	wanted := toward.Unit().Scale((toward.Len() - float64(0.55*batteries[main].reach)) / 2).Limit(cruise)
	change := b.keepClear(w, s, wanted.Add(toward.Unit().Perp().Scale(8*b.orbit))).Sub(s.Vel)

	thrust, strongest, able := s.Cells.thrust(), Forward, geom.Vec2{}
	for facing, way := range ways {
		// An engine lights at a greater need than it goes out at, so that it does not flicker.
		need := way.Rotate(s.Angle).Dot(change)
		in.Thrust[facing] = thrust[facing] > 0 && (need > max(4, change.Len()/3) || need > 0 && b.in.Thrust[facing])
		if in.Thrust[facing] {
			able = able.Add(way.Rotate(s.Angle))
		}
		if thrust[facing] > thrust[strongest] {
			strongest = facing
		}
		aim := batteries[facing].lead(s, enemy).Rotate(-s.Angle - float64(s.Spin*lag))
		_, blocked := b.clip(w, geom.Between(s.Pos.Vec3(), enemy.Pos.Vec3()))
		in.Fire[facing] = nearest < widestArena && !blocked && aim.Dot(way) > 0 && aim.Len() < batteries[facing].reach && math.Abs(aim.Cross(way)) < 5
	}

	point, at := main, batteries[main].lead(s, enemy).Add(toward.Unit().Perp().Scale(b.wobble))
	stranded := able.Unit().Dot(change.Unit()) < 0.5 && s.Pos.Len() > b.rings.First(w).Radius-8
	if thrust[strongest] > 0 && (toward.Len() > 1.1*batteries[main].reach || stranded) {
		point, at = strongest, change.Add(s.Vel.Scale(0.5))
	}
	// The ship will go on turning for a while, whatever the bot does now.
	turn := ways[point].Rotate(s.Angle).AngleTo(at) - float64(s.Spin*lag)
	in.Steer = int(math.Round(max(-fullSteer, min(fullSteer, turn*8))))
	return in
}

// keepClear bends a velocity round the asteroids ahead, and away from the ring.
func (b *bot) keepClear(w *sametick.World, s *Ship, wanted geom.Vec2) geom.Vec2 {
	ahead := s.Pos.Add(s.Vel)
	for a := range b.asteroids.All(w) {
		// The nearest that the ship will come to it within a second.
		away := s.Pos.Add(s.Vel.Unit().Scale(max(0, min(s.Vel.Len(), a.Pos.Sub(s.Pos).Dot(s.Vel.Unit()))))).Sub(a.Pos)
		if danger := 1 - (away.Len()-a.Radius)/10; danger > 0 {
			round := away.Unit().Perp()
			wanted = wanted.Add(away.Unit().Add(round.Scale(math.Copysign(0.5, round.Dot(wanted)))).Scale(cruise * danger))
		}
	}
	if out := ahead.Len() - float64(0.8*b.rings.First(w).Radius); out > 0 {
		wanted = wanted.Sub(ahead.Unit().Scale(2 * out))
	}
	return wanted.Limit(cruise)
}
