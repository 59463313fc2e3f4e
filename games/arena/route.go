package arena

import (
	"cmp"
	"slices"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const (
	// arrived is how near a waypoint counts as being there.
	arrived = 0.9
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

// nearestWaypoint returns the nearest that can be walked to, or failing that the nearest of all.
func nearestWaypoint(pos geom.Vec3) int {
	// Trying further ones would cost more than it is likely to find.
	const tries = 8
	order := make([]int, len(fortress.Waypoints))
	for i := range order {
		order[i] = i
	}
	distance := func(i int) float64 { return fortress.Waypoints[i].Pos.Dist(pos) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	found := slices.IndexFunc(order[:tries], func(i int) bool { return walkable(pos, fortress.Waypoints[i].Pos) })
	return order[max(found, 0)]
}

// walkable imagines a straight walk, and reports whether it arrives without passing over the void.
func walkable(from, to geom.Vec3) bool {
	const stride = 0.5
	walker := physics.Body{Pos: from, Grounded: true}
	for range int(to.Sub(from).Flat().Len()/stride) + 1 {
		way := to.Sub(walker.Pos).Flat().Limit(stride).Scale(walkSpeed / stride)
		walker.Vel.X, walker.Vel.Z = way.X, way.Z
		if walker = body.Move(level, walker, stride/walkSpeed); !safeToward(walker.Pos, geom.Vec3{}) {
			return false
		}
	}
	return walker.Pos.Dist(to) < arrived
}

// safeToward reports whether a fighter at pos could go some way without falling off the map.
func safeToward(pos, way geom.Vec3) bool {
	return floorBelow(pos.Add(way).Add(geom.Vec3{Y: body.Ledge}), deepestDrop)
}

func floorBelow(point geom.Vec3, depth float64) bool {
	return !level.Clear(point, point.Sub(geom.Vec3{Y: depth}))
}
