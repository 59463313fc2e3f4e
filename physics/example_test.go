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
	person := physics.Controller{Radius: 0.5, Height: 1.8, Ledge: 0.3, Slope: math.Pi / 4, Gravity: 30}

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
		physics.Space2{Bounce: 0.5}.Move(bodies, rocks, dt)
	}
	fmt.Printf("its centre of mass is %.1f m up the handle\n", body.Mass().Centre.Y)
	fmt.Printf("it comes back at %.1f m/s\n", -body.Motion().Vel.Y)

	piece, distance, _ := body.Raycast(geom.Between(geom.Vec3{X: -10, Y: 8}, geom.Vec3{X: 10, Y: 8}))
	fmt.Printf("the shot strikes piece %d after %.1f m\n", piece, distance)
	// Output:
	// its centre of mass is 2.0 m up the handle
	// it comes back at 5.0 m/s
	// the shot strikes piece 0 after 9.5 m
}

// Craters hollow out an island, and then cut it in two.
func ExampleTerrain() {
	island := physics.NewTerrain(geom.Vec2{X: -10, Y: -5}, geom.Vec2{X: 10, Y: 5}, 0.25, func(p geom.Vec2) float64 {
		return max(math.Abs(p.X)-8, math.Abs(p.Y)-2)
	})
	for _, radius := range []float64{1, 2.5} {
		island.Carve(geom.Circle{Radius: radius})
		pieces := island.Polygons()
		shot := island.Clip(geom.Between(geom.Vec3{}, geom.Vec3{X: 100}))
		fmt.Printf("pieces: %d, holes: %d, area: %.0f m², a shot from the middle flies %.1f m\n",
			len(pieces), len(pieces[0].Holes), island.Area(), shot.Length)
	}
	// Output:
	// pieces: 1, holes: 1, area: 61 m², a shot from the middle flies 1.0 m
	// pieces: 2, holes: 0, area: 46 m², a shot from the middle flies 2.5 m
}

// A character runs through a crater until a barrier stops it, and is then knocked off the island.
func ExamplePlatformer() {
	island := physics.NewTerrain(geom.Vec2{X: -10, Y: -5}, geom.Vec2{X: 10, Y: 5}, 0.25, func(p geom.Vec2) float64 {
		return max(math.Abs(p.X)-8, p.Y)
	})
	island.Carve(geom.Circle{Pos: geom.Vec2{X: 3, Y: 1.3}, Radius: 2})
	barriers := []physics.Wall{{A: geom.Vec2{X: 7}, B: geom.Vec2{X: 7, Y: 3}, Radius: 0.1}}
	person := physics.Platformer{
		Radius: 0.4, Height: 1.6, Ledge: 0.3, Slope: 55 * math.Pi / 180,
		Speed: 8, Accel: 80, AirAccel: 40, Skid: 16,
		Gravity: 36, FallSpeed: 26, Jump: 3, Grace: 0.1, Buffer: 0.12,
	}

	var runner physics.Runner
	for range 120 {
		runner = person.Move(island, barriers, runner, physics.Intent{Move: 1}, 1.0/60)
	}
	fmt.Printf("stopped %.1f m on; on the ground: %v\n", runner.Pos.X, runner.Grounded)

	runner.Push(geom.Vec2{X: 12, Y: 4})
	for range 60 {
		runner = person.Move(island, nil, runner, physics.Intent{Move: -1}, 1.0/60)
	}
	fmt.Printf("below the island: %v\n", runner.Pos.Y < -5)
	// Output:
	// stopped 6.5 m on; on the ground: true
	// below the island: true
}
