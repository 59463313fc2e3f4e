package shipyard

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	reaction = 130 * time.Millisecond
	lag      = 0.2 // seconds from a bot's deciding to its seeing the result, on a middling network
	cruise   = 18  // the speed at which it likes to close in, or to get clear
	comfort  = 0.7 // the share of the ring's radius that it keeps within
)

// A manoeuvre is what a bot does for a few seconds.
type manoeuvre struct {
	closeness float64 // the distance to keep, as a share of its weapons' reach
	orbit     float64 // the speed at which to circle
	wobble    float64 // how far its aim is out, in metres for each m/s of its enemy's speed
	dash      bool    // it turns its best engines to the job, and its weapons away
	ends      sametick.Timer
}

// A battery is all the weapons that face one way. Speed and reach are means, weighted by firepower.
type battery struct{ power, speed, reach float64 }

func (g *grid) batteries() (all [4]battery, strongest int) {
	for _, m := range g {
		if weapon, b := &parts[m.Part], &all[m.Facing]; m.Part.weapon() {
			power := float64(weapon.Damage) / weapon.Cooldown
			b.power += power
			b.speed += (weapon.Speed - b.speed) * power / b.power
			b.reach += (float64(weapon.Speed*weapon.Lifetime) - b.reach) * power / b.power
			if b.power > all[strongest].power {
				strongest = m.Facing
			}
		}
	}
	return all, strongest
}

// lead returns where to point a battery, from a ship, so that its shots meet an enemy.
func (b battery) lead(s, enemy *ship) (aim geom.Vec2) {
	for range 4 {
		aim = enemy.Pos.Sub(s.Pos).Add(enemy.Vel.Sub(s.Vel).Scale(lag + min(aim.Len()/max(b.speed, 1), 2)))
	}
	return aim
}

// fight circles the nearest enemy, with the strongest battery toward it. With no weapons left, it rams.
func (b *bot) fight(w *sametick.World, s *ship, ring *ring) (in input) {
	enemy := s
	for other := range b.ships.All(w) {
		if other != s && (enemy == s || other.Pos.Dist(s.Pos) < enemy.Pos.Dist(s.Pos)) {
			enemy = other
		}
	}
	if b.ends.Ready(w) {
		b.closeness, b.wobble, b.dash = w.RandomBetween(0.3, 0.7), w.RandomBetween(-0.25, 0.25), w.RandomInt(5) == 0
		b.orbit = math.Copysign(w.RandomBetween(8, cruise), b.orbit+w.RandomBetween(-25, 25)) // mostly the same way round
		b.ends.Start(w, sametick.Seconds(w.RandomBetween(2, 3.5)))
	}
	batteries, main := s.Cells.batteries()
	toward, reach := enemy.Pos.Sub(s.Pos), batteries[main].reach
	goal := enemy.Pos.Sub(toward.Unit().Scale(b.closeness * reach)).Limit(comfort * ring.Radius)
	wanted := goal.Sub(s.Pos).Scale(0.7).Add(toward.Unit().Perp().Scale(b.orbit))
	change := b.keepClear(w, s, ring, wanted.Limit(cruise)).Sub(s.Vel)
	sight := geom.Between(s.Pos.Vec3(), enemy.Pos.Vec3())
	blocked := b.clip(w, nil, sight).Length < sight.Length

	// The ship will go on turning for a while, whatever the bot does now.
	angle, thrust, strongest := s.Angle+float64(s.Spin*lag), s.Cells.thrust(), forward
	for facing, way := range ways {
		// An engine lights at a greater need than it goes out at, so that it does not flicker.
		way = way.Rotate(angle)
		need := way.Dot(change)
		in.Thrust[facing] = thrust[facing] > 0 && (need > max(4, change.Len()/2) || need > 2 && b.in.Thrust[facing])
		if thrust[facing] > thrust[strongest] {
			strongest = facing
		}
		aim := batteries[facing].lead(s, enemy)
		in.Fire[facing] = !blocked && aim.Dot(way) > 0 && aim.Len() < batteries[facing].reach && math.Abs(aim.Cross(way)) < 4.5
	}

	point, at := main, batteries[main].lead(s, enemy).Add(toward.Unit().Perp().Scale(b.wobble*(5+enemy.Vel.Len())))
	leaving := s.Pos.Add(s.Vel).Len() > max(ring.Radius-6, 10)
	if thrust[strongest] > 0 && (b.dash || blocked || leaving || toward.Len() > reach) {
		point, at = strongest, change.Add(s.Vel.Scale(0.25))
	}
	// Its last order has yet to show, and counts toward the turn.
	steer := float64(10*ways[point].Rotate(angle).AngleTo(at)) - float64(0.3*float64(b.in.Steer))
	in.Steer = int(math.Round(geom.Clamp(steer, -fullSteer, fullSteer)))
	return in
}

// keepClear bends a velocity round the asteroids ahead, and away from the ring.
func (b *bot) keepClear(w *sametick.World, s *ship, ring *ring, wanted geom.Vec2) geom.Vec2 {
	course := geom.Between(s.Pos.Vec3(), s.Pos.Add(s.Vel.Scale(1.5)).Vec3())
	for a := range b.asteroids.All(w) {
		closest := course.At(geom.Clamp(a.Pos.Sub(s.Pos).Dot(course.Dir.XY()), 0, course.Length)).XY()
		if away := closest.Sub(a.Pos); away.Len() < a.Radius+10 {
			wanted = wanted.Add(away.Unit().Scale(3 * (a.Radius + 10 - away.Len())))
		}
	}
	ahead := course.At(course.Length).XY()
	return wanted.Sub(ahead.Sub(ahead.Limit(comfort * ring.Radius)).Scale(2)).Limit(cruise)
}
