package physics

import (
	"slices"
	"testing"

	"github.com/sametick/sametick/geom"
)

func TestABodyAmongMoreSolidsThanUsualIsStoppedByTheLast(t *testing.T) {
	floor := Solid{Base: geom.Vec3{Y: -1}, Size: geom.Vec3{X: 20, Y: 1, Z: 20}}
	wall := Solid{Base: geom.Vec3{X: 3}, Size: geom.Vec3{X: 2, Y: 3, Z: 20}}
	person := Controller{Radius: 0.5, Height: 2, Gravity: 10}
	for _, floors := range []int{1, usualNearby - 1, usualNearby, 2 * usualNearby} {
		level := NewLevel(append(slices.Repeat([]Solid{floor}, floors), wall)...)
		body := person.Move(level, Body{Vel: geom.Vec3{X: 5}, Grounded: true}, 1)
		if body.Pos.Sub(geom.Vec3{X: 1.5}).Len() > 2*skin || !body.Grounded {
			t.Errorf("on %d floors it ends as %+v", floors, body)
		}
	}
}
