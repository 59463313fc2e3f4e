package geom_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/geom"
)

// A plane that has turned to its left pulls its nose up.
func ExampleQuat() {
	plane := geom.Turn(geom.Vec3{Y: math.Pi / 2}).Mul(geom.Turn(geom.Vec3{X: math.Pi / 6}))
	nose := plane.Rotate(geom.Vec3{Z: -1})
	fmt.Printf("%.2f toward -X, %.2f up\n", -nose.X, nose.Y)
	// Output: 0.87 toward -X, 0.50 up
}

func TestRotationsAgreeWithRodriguesFormulaAndCompose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		axis, v := vectors(7).Draw(t, "axis"), vectors(100).Draw(t, "v")
		q, o := geom.Turn(axis), geom.Turn(vectors(7).Draw(t, "other"))
		k, angle := axis.Unit(), axis.Len()
		rodrigues := v.Scale(math.Cos(angle)).Add(k.Cross(v).Scale(math.Sin(angle))).Add(k.Scale(k.Dot(v) * (1 - math.Cos(angle))))
		for name, pair := range map[string][2]geom.Vec3{
			"Rotate":  {q.Rotate(v), rodrigues},
			"Mul":     {q.Mul(o).Rotate(v), q.Rotate(o.Rotate(v))},
			"Inverse": {q.Inverse().Rotate(q.Rotate(v)), v},
			"Unit":    {geom.Quat{X: 3 * q.X, Y: 3 * q.Y, Z: 3 * q.Z, W: 3 * q.W}.Unit().Rotate(v), rodrigues},
			"Heading": {geom.Turn(geom.Vec3{Y: axis.Y}).Rotate(geom.Vec3{Z: -1}), geom.Heading(axis.Y, 0)},
		} {
			if !(pair[0].Sub(pair[1]).Len() < 1e-10) {
				t.Errorf("%s gave %v, want %v", name, pair[0], pair[1])
			}
		}
	})
}

func TestAWholeTurnInSmallStepsNeverFlipsAQuatsSign(t *testing.T) {
	q, step := geom.Quat{}.Unit(), geom.Turn(geom.Vec3{X: 2 * math.Pi / 100})
	for range 100 {
		next := step.Mul(q).Unit()
		if math.Hypot(next.X-q.X, next.W-q.W) > 0.04 {
			t.Fatalf("it jumped from %v to %v", q, next)
		}
		q = next
	}
	if math.Abs(q.W+1) > 1e-12 {
		t.Errorf("it ended at %v, want the negative of where it began", q)
	}
}
