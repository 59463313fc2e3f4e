package physics_test

import (
	"fmt"
	"math"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// A character walks up a ramp until a wall stops it.
func Example() {
	level := physics.NewLevel(
		physics.Solid{Base: geom.Vec3{Y: -1}, Size: geom.Vec3{X: 40, Y: 1, Z: 40}},
		physics.Solid{Base: geom.Vec3{Z: -4}, Size: geom.Vec3{X: 3, Y: 2, Z: 4}, Ramp: true},
		physics.Solid{Base: geom.Vec3{Z: -8}, Size: geom.Vec3{X: 3, Y: 2, Z: 4}},
		physics.Solid{Base: geom.Vec3{Z: -10.5}, Size: geom.Vec3{X: 3, Y: 6, Z: 1}},
	)
	person := physics.Controller{Radius: 0.5, Height: 1.8, Step: 0.3, Slope: math.Pi / 4, Gravity: 30}

	var body physics.Body
	for range 120 {
		body.Vel.Z = -8
		body = person.Move(level, body, 1.0/60)
	}
	fmt.Printf("stopped %.1f m on and %.1f m up\n", -body.Pos.Z, body.Pos.Y)

	sight := level.Clip(geom.Ray{From: geom.Vec3{Y: 1}, Dir: geom.Heading(0, 0), Length: 200})
	fmt.Printf("a shot meets the ramp at %.1f m\n", sight.Length)
	// Output:
	// stopped 9.5 m on and 2.0 m up
	// a shot meets the ramp at 4.0 m
}
