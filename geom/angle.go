package geom

import "math"

const turn = 2 * math.Pi

// Taylor coefficients, highest power first. Each series has enough terms for
// double precision over the interval that its caller reduces to.
var (
	sinSeries = []float64{
		-1.0 / 121645100408832000, 1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800,
		-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1,
	}
	atanSeries = []float64{
		-1.0 / 19, 1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1,
	}
)

// oddSeries sums a polynomial that has only odd powers of x.
func oddSeries(coefficients []float64, x float64) float64 {
	square, sum := x*x, 0.0
	for _, c := range coefficients {
		sum = float64(sum*square) + c
	}
	return float64(sum * x)
}

// WrapAngle returns the angle in [-π, π) that points the same way as radians.
func WrapAngle(radians float64) float64 {
	if radians >= -math.Pi && radians < math.Pi {
		return radians
	}
	// A remainder is exact, so it cannot differ between platforms.
	wrapped := math.Remainder(radians, turn)
	if wrapped == math.Pi {
		return -math.Pi
	}
	return wrapped
}

// Sin returns the sine of radians.
func Sin(radians float64) float64 {
	x := WrapAngle(radians)
	if math.Abs(x) > math.Pi/2 {
		x = math.Copysign(math.Pi, x) - x
	}
	return max(-1, min(1, oddSeries(sinSeries, x)))
}

// Cos returns the cosine of radians.
func Cos(radians float64) float64 {
	if radians == 0 {
		return 1
	}
	return Sin(math.Pi/2 - math.Abs(WrapAngle(radians)))
}

// Atan2 returns the angle in [-π, π] from the x axis to the point (x, y), and
// zero for the origin.
func Atan2(y, x float64) float64 {
	if x == 0 && y == 0 {
		return 0
	}
	across, up := math.Abs(x), math.Abs(y)
	angle := atan(min(across, up) / max(across, up))
	if up > across {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atan takes a tangent in [0, 1]. It halves the angle twice, which brings it to
// where the series converges quickly.
func atan(tangent float64) float64 {
	for range 2 {
		tangent /= 1 + math.Sqrt(1+float64(tangent*tangent))
	}
	return float64(4 * oddSeries(atanSeries, tangent))
}

// Rotate returns v turned anticlockwise, which is from X toward Y.
func (v Vec2) Rotate(radians float64) Vec2 {
	return v.Scale(Cos(radians)).Add(v.Perp().Scale(Sin(radians)))
}

// AngleTo returns the angle in [-π, π] that [Vec2.Rotate] needs to point v the way of o.
func (v Vec2) AngleTo(o Vec2) float64 { return Atan2(v.Cross(o), v.Dot(o)) }

// Heading returns the unit vector of a line of sight. As for a three.js camera,
// zero looks along -Z, a positive yaw turns left and a positive pitch looks up.
func Heading(yaw, pitch float64) Vec3 {
	flat := Vec3{X: -Sin(yaw), Z: -Cos(yaw)}.Scale(Cos(pitch))
	return Vec3{flat.X, Sin(pitch), flat.Z}
}

// Angles returns the yaw and pitch that [Heading] turns into the direction of v.
func (v Vec3) Angles() (yaw, pitch float64) {
	return Atan2(-v.X, -v.Z), Atan2(v.Y, v.Flat().Len())
}
