package geom_test

import (
	"fmt"
	"math"

	"github.com/sametick/sametick/geom"
)

// Someone turns to their left, and shoots a person who stands 10 m away.
func Example() {
	sight := geom.Ray{From: geom.Vec3{Y: 1.2}, Dir: geom.Heading(math.Pi/2, 0), Length: 200}
	person := geom.Capsule{A: geom.Vec3{X: -10, Y: 0.5}, B: geom.Vec3{X: -10, Y: 1.4}, Radius: 0.5}
	if distance, hit := person.Raycast(sight); hit {
		fmt.Printf("hit at %.1f m\n", distance)
	}
	// Output: hit at 9.5 m
}
