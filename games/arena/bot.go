package arena

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// thinkInterval spaces out the costly questions: who is in sight, and which way to go.
	thinkInterval = 200 * time.Millisecond
	// A bot that has not come this far since it last thought is stuck.
	leastProgress = 0.2
	// lookAhead is further than a walking fighter needs to stop.
	lookAhead = 1.4

	lowHealth = 50
	lowSpare  = magazine
)

// A bot plays from what a person in its seat would see.
type bot struct {
	*arena
	aim   aim
	route route
	goal  geom.Vec3

	think, swerve sametick.Timer
	strafe        float64 // -1 or 1
	// As they were when it last thought.
	pos    geom.Vec3
	health int
}

func (a *arena) newBot() func(*sametick.World, sametick.Player) input {
	return (&bot{arena: a}).play
}

func (b *bot) play(w *sametick.World, me sametick.Player) input {
	f := b.fighters.Of(w, me)
	if f == nil || !f.active() {
		return input{Yaw: b.aim.yaw}
	}
	var in input
	if b.think.Ready(w) {
		b.think.Start(w, thinkInterval)
		in = b.decide(w, f)
	}
	way := b.route.follow(f.Pos)
	if enemy := b.fighters.Get(w, b.aim.target); enemy != nil && !enemy.Dead {
		in.Fire = b.aim.track(w, f, enemy)
		way = b.dodge(w, f, way, enemy)
	} else {
		b.aim.face(w, way)
	}
	if !safeToward(f.Pos, way.Scale(lookAhead)) {
		way = way.Scale(-1)
	}
	in.Dash = in.Dash && safeToDash(f.Pos, way)
	in.Yaw, in.Pitch = b.aim.yaw, b.aim.pitch
	forward, right := axes(in.Yaw)
	in.Forward, in.Right = geom.Clamp(way.Dot(forward), -1, 1), geom.Clamp(way.Dot(right), -1, 1)
	return in
}

// decide picks an enemy and a route, and returns the buttons to tap.
func (b *bot) decide(w *sametick.World, f *fighter) input {
	hurt, stuck := f.Health < b.health, f.Pos.Dist(b.pos) < leastProgress
	b.health, b.pos = f.Health, f.Pos
	b.aim.choose(w, b.nearestInSight(w, f, hurt))
	b.plan(w, f)
	fighting := b.aim.target != 0
	return input{
		Jump:   stuck || fighting && w.Random() < 0.06,
		Dash:   hurt && w.Random() < 0.2,
		Shield: hurt && (f.Health < lowHealth || f.Reloading) && w.Random() < 0.3,
		Reload: !fighting && f.Ammo < magazine/2,
	}
}

// nearestInSight favours the present target. A bot notices nobody behind it until it is hurt.
func (b *bot) nearestInSight(w *sametick.World, f *fighter, hurt bool) sametick.ID {
	var nearest sametick.ID
	least := math.Inf(1)
	facing := geom.Heading(b.aim.yaw, 0)
	for enemy := range b.fighters.All(w) {
		id, toward := b.fighters.ID(w, enemy), enemy.Pos.Sub(f.Pos)
		distance := toward.Len()
		if enemy == f || !enemy.active() || distance > sightRange {
			continue
		}
		if id == b.aim.target {
			distance /= 2
		} else if !hurt && toward.Dot(facing) < 0 {
			continue
		}
		if distance < least && level.Clear(f.eye(), chest(enemy)) {
			nearest, least = id, distance
		}
	}
	return nearest
}

// plan heads for a pickup that the bot is short of, or else roams.
func (b *bot) plan(w *sametick.World, f *fighter) {
	goal := b.goal
	if p := b.wanted(w, f); p != nil {
		goal = p.Pos
	} else if len(b.route.ahead) == 0 {
		goal = fortress.Waypoints[w.RandomInt(len(fortress.Waypoints))].Pos
	}
	if goal != b.goal || f.Grounded && !b.route.open(f.Pos) {
		b.goal, b.route = goal, planRoute(f.Pos, goal)
	}
}

// wanted returns the nearest pickup of a sort that the fighter is short of, if any.
func (b *bot) wanted(w *sametick.World, f *fighter) *pickup {
	var nearest *pickup
	least := math.Inf(1)
	for p := range b.pickups.All(w) {
		if p.Taken || p.Heals && f.Health >= lowHealth || !p.Heals && f.Spare >= lowSpare {
			continue
		}
		// The way there may lead past a nearer one, and changing its mind would get it to neither.
		if p.Pos == b.goal {
			return p
		}
		if distance := p.Pos.Dist(f.Pos); distance < least {
			nearest, least = p, distance
		}
	}
	return nearest
}

// dodge adds to a way a swerve across the enemy's line of fire, turning back at edges.
func (b *bot) dodge(w *sametick.World, f *fighter, way geom.Vec3, enemy *fighter) geom.Vec3 {
	if b.swerve.Ready(w) {
		b.swerve.Start(w, time.Duration(350+w.RandomInt(650))*time.Millisecond)
		b.strafe = math.Copysign(1, -b.strafe)
	}
	across := enemy.Pos.Sub(f.Pos).Cross(geom.Vec3{Y: 1}).Unit()
	swerved := way.Scale(0.7).Add(across.Scale(b.strafe)).Unit()
	if !floorBelow(f.eye().Add(swerved.Scale(lookAhead)), 2*eyeHeight) {
		b.swerve.Stop()
		return way
	}
	return swerved
}

func safeToDash(pos, way geom.Vec3) bool {
	for along := 1.0; along < float64(dashSpeed*dashTime.Seconds())+2*lookAhead; along++ {
		if !safeToward(pos, way.Scale(along)) {
			return false
		}
	}
	return way != geom.Vec3{}
}
