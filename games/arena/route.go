package arena

import (
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// arrived is how near a waypoint counts as being there.
	arrived = 0.9
	// kneeHeight is above steps, and below all that blocks the way.
	kneeHeight = 0.7
	// deepestDrop is more than the height of the towers above the court.
	deepestDrop = 8
)

// A route leads a bot along waypoints. The zero route leads nowhere.
type route struct{ ahead []geom.Vec3 }

// planRoute returns the route with the fewest waypoints between two places.
func planRoute(from, to geom.Vec3) route {
	start, goal := nearestWaypoint(from), nearestWaypoint(to)
	// Searching from the goal leaves each waypoint knowing the next one toward it.
	toward := map[int]int{goal: goal}
	for queue := []int{goal}; len(queue) > 0; queue = queue[1:] {
		for _, next := range fortress.Waypoints[queue[0]].Next {
			if _, seen := toward[next]; !seen {
				toward[next], queue = queue[0], append(queue, next)
			}
		}
	}
	ahead := []geom.Vec3{fortress.Waypoints[start].Pos}
	for i := start; i != goal; i = toward[i] {
		ahead = append(ahead, fortress.Waypoints[toward[i]].Pos)
	}
	if len(ahead) > 1 && walkable(from, ahead[1]) {
		ahead = ahead[1:]
	}
	return route{ahead}
}

// follow returns the direction in which to walk from pos, or zero at the route's end.
func (r *route) follow(pos geom.Vec3) geom.Vec3 {
	for len(r.ahead) > 0 {
		if way := r.ahead[0].Sub(pos); way.Len() > arrived {
			return way.Flat().Unit()
		}
		r.ahead = r.ahead[1:]
	}
	return geom.Vec3{}
}

// open reports whether the route goes on, and its next waypoint can be walked to from pos.
func (r *route) open(pos geom.Vec3) bool { return len(r.ahead) > 0 && walkable(pos, r.ahead[0]) }

// nearestWaypoint prefers any waypoint that can be walked to over all that cannot.
func nearestWaypoint(pos geom.Vec3) int {
	const detour = 100
	nearest, least := 0, math.Inf(1)
	for i, p := range fortress.Waypoints {
		distance := p.Pos.Sub(pos).Len()
		if distance < least && !walkable(pos, p.Pos) {
			distance += detour
		}
		if distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}

// walkable reports whether a straight line has floor all along it, and nothing in the way.
func walkable(from, to geom.Vec3) bool {
	knee := geom.Vec3{Y: kneeHeight}
	line := geom.Between(from.Add(knee), to.Add(knee))
	if level.Clip(line).Length < line.Length {
		return false
	}
	for along := 1.0; along < line.Length; along++ {
		if !floorBelow(line.At(along), 2*kneeHeight) {
			return false
		}
	}
	return true
}

// safeToward reports whether a fighter at pos could go some way without falling off the map.
func safeToward(pos, way geom.Vec3) bool {
	return floorBelow(pos.Add(way).Add(geom.Vec3{Y: kneeHeight}), deepestDrop)
}

func floorBelow(point geom.Vec3, depth float64) bool {
	return !level.Clear(point, point.Sub(geom.Vec3{Y: depth}))
}
