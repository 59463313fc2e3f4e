package fused

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

type metres float64

func plain(w *sametick.World, x, speed float64) float64 {
	return x + speed*w.Dt() // want "speed*w.Dt() is fused with a sum on some processors, and rounded first on others: write float64(speed*w.Dt())"
}

func both(a, b, c, d float64) float64 {
	return a*b - c*d // want "write float64(a*b)" "write float64(c*d)"
}

func acrossStatements(a, b, c float64) float64 {
	t := a * b // want "write float64(a * b)"
	unused := a * c
	return (t + c) / unused
}

func assigned(v *geom.Vec3, a, b float64) {
	v.X += a * b       // want "write float64(a * b)"
	v.Y -= a * a * -b  // want "write float64(a * a * -b)"
	v.Z = b + -(b * b) // want "write float64(b * b)"
}

func scaled(x, a, b float64) float64 {
	x *= a - 1 // want "write x = float64(x * (a - 1))"
	return x + b
}

func throughAField(v *geom.Vec2, a, b float64) {
	v.X = a * b // want "write float64(a * b)"
	v.X++
}

func square(x float64) float64 {
	return x * x // want "write float64(x * x)"
}

func throughAHelper(a, b float64) float64 { return square(a) + b }

func intoTheEngine(v geom.Vec2, a, b float64) geom.Vec2 {
	return v.Add(geom.Vec2{X: a * b, Y: b}) // want "write float64(a * b)"
}

func halved(a, b float64) float64 {
	return a/4 + b // want "write float64(a/4)"
}

func narrow(a, b, c float32) float32 {
	return a*b + c // want "write float32(a*b)"
}

func named(a, b metres) metres {
	return a*3 + b // want "write metres(a*3)"
}

func lerp[T ~float32 | ~float64](a, b, t T) T {
	return a + (b-a)*t // want "write T((b-a)*t)"
}

func generic(a, b metres) metres { return lerp(a, b, 0.3) }

func fromTheLibrary(n int, b float64) float64 {
	return math.Pow10(n&15) + b // want "a product from elsewhere is fused with this sum on some processors: write float64(math.Pow10(n&15)) + float64(b)"
}

func turned(a, b complex128) complex128 {
	return a * b // want "a * b has products that are fused"
}

func exact[T ~float64](a, b, c T) T { return T(a*b) + c }

func sound(v geom.Vec2, a, b, c float64, i, j int) float64 {
	const k = 1.5*3 + 1
	t := float64(a * b)
	return t + a/3 + k*2 + float64(i*j+1) + v.Add(v.Scale(c)).Dot(v) + (a+b)*c/7 + exact(a, b, c) + math.Sqrt(a*c)
}
