package arena

import (
	"slices"
	"testing"

	"github.com/sametick/sametick/geom"
)

func TestEveryLinkBetweenWaypointsCanBeWalked(t *testing.T) {
	s := solo(t, middle)
	for _, from := range fortress.Waypoints {
		for _, next := range from.Next {
			to := fortress.Waypoints[next].Pos
			if !walkable(from.Pos, to) {
				t.Errorf("a bot would not walk from %v to %v", from.Pos, to)
			}
			f := fighter{Pos: from.Pos, Grounded: true}
			yaw, _ := to.Sub(from.Pos).Angles()
			for range int(to.Sub(from.Pos).Flat().Len() / walkSpeed / s.World().Dt()) {
				move(s.World(), &f, input{Yaw: yaw, Forward: 1})
			}
			// Getting up to speed costs a third of a metre, and brushing a wall would cost more.
			expectNear(s, "the end of a walk", f.Pos, to, 0.5)
		}
	}
}

func TestEveryWaypointSpawnPointAndPickupCanBeReached(t *testing.T) {
	places := slices.Clone(fortress.Spawns)
	for _, p := range fortress.pickups {
		places = append(places, p.Pos)
	}
	for _, p := range fortress.Waypoints {
		places = append(places, p.Pos)
	}
	s := solo(t, middle)
	for _, goal := range places {
		f := fighter{Pos: middle, Grounded: true}
		r := planRoute(f.Pos, goal)
		for range 20 * 60 {
			way := r.follow(f.Pos)
			if way == (geom.Vec3{}) {
				break
			}
			yaw, _ := way.Angles()
			move(s.World(), &f, input{Yaw: yaw, Forward: 1})
		}
		expectNear(s, "the end of a route", f.Pos, goal, arrived)
	}
}
