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

// An engine drives a hammer, head first, into a rock. Then a shot finds its handle.
func ExampleSpace2() {
	hammer := []physics.Piece2{
		{Size: geom.Vec2{X: 1, Y: 4}, Mass: 1},
		{Pos: geom.Vec2{Y: 2.5}, Size: geom.Vec2{X: 3, Y: 1}, Mass: 4},
	}
	rocks := []geom.Circle{{Pos: geom.Vec2{Y: 15}, Radius: 2}}
	const dt = 1.0 / 60

	bodies := []physics.Rigid2{physics.NewRigid2(physics.Motion2{}, hammer)}
	body := &bodies[0]
	for tick := range 120 {
		if tick < 60 {
			body.Push(geom.Vec2{Y: 50 * dt}, geom.Vec2{Y: -2})
		}
		physics.Space2{Bounce: 0.5}.Step(bodies, rocks, dt)
	}
	fmt.Printf("its centre of mass is %.1f m up the handle\n", body.Mass().Centre.Y)
	fmt.Printf("it comes back at %.1f m/s\n", -body.Motion().Vel.Y)

	piece, distance, _ := body.Strike(geom.Between(geom.Vec3{X: -10, Y: 8}, geom.Vec3{X: 10, Y: 8}))
	fmt.Printf("the shot strikes piece %d after %.1f m\n", piece, distance)
	// Output:
	// its centre of mass is 2.0 m up the handle
	// it comes back at 5.0 m/s
	// the shot strikes piece 0 after 9.5 m
}
