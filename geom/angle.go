package geom

import "math"

const (
	turn = 2 * math.Pi
	// turnHigh and turnLow add up to the float64 nearest to turn. Each has so few
	// bits that its product with a whole number up to maxTurns is exact.
	turnHigh = 0x1.921fb5p+2
	turnLow  = float64(turn) - turnHigh
	maxTurns = 1 << 24
)

// WrapAngle returns the angle in [-π, π) that points the same way as radians.
func WrapAngle(radians float64) float64 {
	if radians >= -math.Pi && radians < math.Pi {
		return radians
	}
	return unwind(radians)
}

// unwind takes whole turns off an angle. A remainder is exact, so it cannot differ between platforms.
func unwind(radians float64) float64 {
	turns := math.Floor(float64(radians*(1/turn)) + 0.5)
	wrapped := radians - float64(turns*turnHigh) - float64(turns*turnLow)
	if math.Abs(turns) <= maxTurns && math.Abs(wrapped) < math.Pi && wrapped != 0 {
		return wrapped
	}
	// This is far slower, and settles ties and the sign of a zero.
	if wrapped = math.Remainder(radians, turn); wrapped == math.Pi {
		return -math.Pi
	}
	return wrapped
}

// Sin returns the sine of radians.
func Sin(radians float64) float64 { return sinSeries(fold(WrapAngle(radians))) }

// Cos returns the cosine of radians.
func Cos(radians float64) float64 {
	if radians == 0 {
		return 1
	}
	return sinSeries(math.Pi/2 - math.Abs(WrapAngle(radians)))
}

// fold returns the angle in [-π/2, π/2] with the same sine as a wrapped one. It
// chooses between integers, which takes no branch that a crowd's angles would confound.
func fold(x float64) float64 {
	chosen, mirrored := math.Float64bits(x), math.Float64bits(math.Copysign(math.Pi, x)-x)
	if chosen<<1 > math.Float64bits(math.Pi/2)<<1 {
		chosen = mirrored
	}
	return math.Float64frombits(chosen)
}

// sinSeries sums enough of Taylor's series for double precision in [-π/2, π/2].
func sinSeries(x float64) float64 {
	square := x * x
	sum := float64(-1.0/121645100408832000*square) + 1.0/355687428096000
	sum = float64(sum*square) - 1.0/1307674368000
	sum = float64(sum*square) + 1.0/6227020800
	sum = float64(sum*square) - 1.0/39916800
	sum = float64(sum*square) + 1.0/362880
	sum = float64(sum*square) - 1.0/5040
	sum = float64(sum*square) + 1.0/120
	sum = float64(sum*square) - 1.0/6
	sum = float64((float64(sum*square) + 1) * x)
	if math.Abs(sum) > 1 {
		return math.Copysign(1, sum)
	}
	return sum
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

// atanSeries holds Taylor's coefficients of the odd powers, highest first: enough for double precision after atan's halving.
var atanSeries = [...]float64{-1.0 / 19, 1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1}

// atan takes a tangent in [0, 1]. It halves the angle twice, which brings it to
// where the series converges quickly.
func atan(tangent float64) float64 {
	for range 2 {
		tangent /= 1 + math.Sqrt(1+float64(tangent*tangent))
	}
	square, sum := tangent*tangent, 0.0
	for _, c := range &atanSeries {
		sum = float64(sum*square) + c
	}
	return float64(4 * float64(sum*tangent))
}

// Rotate returns v turned anticlockwise, which is from X toward Y.
func (v Vec2) Rotate(radians float64) Vec2 {
	return v.Scale(Cos(radians)).Add(v.Perp().Scale(Sin(radians)))
}

// Polar returns the vector of some length that points at an angle, anticlockwise from X.
func Polar(length, radians float64) Vec2 { return Vec2{X: length}.Rotate(radians) }

// Angle returns the angle in [-π, π] at which v points, as for [Polar].
func (v Vec2) Angle() float64 { return Atan2(v.Y, v.X) }

// AngleTo returns the angle in [-π, π] that [Vec2.Rotate] needs to point v the way of o.
func (v Vec2) AngleTo(o Vec2) float64 { return Atan2(v.Cross(o), v.Dot(o)) }

// Heading returns the unit vector of a line of sight. As for a three.js camera,
// zero looks along -Z, a positive yaw turns left and a positive pitch looks up.
func Heading(yaw, pitch float64) Vec3 {
	flat := Vec3{X: -Sin(yaw), Z: -Cos(yaw)}
	if pitch == 0 {
		return Vec3{flat.X, pitch, flat.Z}
	}
	flat = flat.Scale(Cos(pitch))
	return Vec3{flat.X, Sin(pitch), flat.Z}
}

// Angles returns the yaw and pitch that [Heading] turns into the direction of v.
func (v Vec3) Angles() (yaw, pitch float64) {
	return Atan2(-v.X, -v.Z), Atan2(v.Y, v.Flat().Len())
}
