package hoverjet

import (
	"math"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// The land is a square round the origin: a flat airfield, then hills that canyons cut through, then a rim.
const (
	landSamples = 161 // along a side
	landCell    = 16
	landEdge    = (landSamples - 1) * landCell / 2

	airfieldRadius = 150
	padRadius      = 48
	// The hills begin a little outside the airfield, so that every triangle that touches it is flat.
	hillsFrom, hillsAt = airfieldRadius + 2*landCell, 440
	hillHeight         = 150
	canyonFloor        = -30
	rimFrom, rimHeight = 980, 250
)

// A building is a block of raised samples, so it is as solid as the land is.
type building struct{ x, z, samples, height int }

// Three hangars and a tower stand between the lines on which jets take off.
var buildings = [...]building{{112, 48, 2, 12}, {-128, 48, 2, 12}, {48, -128, 2, 12}, {-48, -128, 1, 45}}

// A pad is a jet's home.
type pad struct {
	Pos geom.Vec3
	Yaw float64
}

var (
	pads       = layPads()
	decimetres = survey()
	land       = inMetres(decimetres)
)

// landForView gives heights row by row, from the least Z, and each row from the least X.
// A cell's two triangles meet on the line from its least corner to its greatest.
var landForView = struct {
	Size           int
	Cell           float64
	Heights        []int16
	Pads           [seats]pad
	AirfieldRadius float64
}{landSamples, landCell, decimetres, pads, airfieldRadius}

// layPads puts the pads in a ring. They face outward, so jets that take off together part.
func layPads() (ring [seats]pad) {
	for i := range ring {
		yaw := geom.WrapAngle(float64(float64(i) * (2 * math.Pi / seats)))
		ring[i] = pad{geom.Heading(yaw, 0).Scale(padRadius), yaw}
	}
	return ring
}

func survey() []int16 {
	heights := make([]int16, 0, landSamples*landSamples)
	for z := -landEdge; z <= landEdge; z += landCell {
		for x := -landEdge; x <= landEdge; x += landCell {
			heights = append(heights, int16(10*elevation(geom.Vec2{X: float64(x), Y: float64(z)})))
		}
	}
	for _, b := range buildings {
		corner := (b.z+landEdge)/landCell*landSamples + (b.x+landEdge)/landCell
		for i := range b.samples * b.samples {
			heights[corner+i/b.samples*landSamples+i%b.samples] = int16(10 * b.height)
		}
	}
	return heights
}

// inMetres makes the ground from the very numbers that the view draws it from.
func inMetres(decimetres []int16) *physics.Heightfield {
	heights := make([]float64, len(decimetres))
	for i, h := range decimetres {
		heights[i] = float64(h) / 10
	}
	return physics.NewHeightfield(landSamples, landCell, heights)
}

// altitude is the length of a ray from a point straight down to the land.
func altitude(point geom.Vec3) float64 { return point.Y - land.Height(point) }

// elevation returns the land's height at a place on the map.
func elevation(at geom.Vec2) float64 {
	broad, middling, fine := noise(at, 430, 1), noise(at, 170, 2), noise(at, 60, 3)
	hills := float64(broad*0.62) + float64(middling*0.29) + float64(fine*0.09)
	height := 20 + float64(hillHeight*ramp(hills, 0.15, 0.95))

	// A canyon follows the line along which another noise is at its middle, so it winds and never just ends.
	astray := math.Abs(noise(at, 520, 4) + float64(middling*0.12) - 0.56)
	height = mix(canyonFloor+float64(fine*6), height, ramp(astray, 0.03, 0.105))

	outward := mix(max(math.Abs(at.X), math.Abs(at.Y)), at.Len(), 0.25)
	height = mix(height, rimHeight*(0.6+float64(hills*0.6)), ramp(outward, rimFrom, landEdge))
	return height * ramp(at.Len(), hillsFrom, hillsAt)
}

// noise rolls between 0 and 1, with bumps about a size apart. Each seed gives another pattern.
func noise(at geom.Vec2, size float64, seed uint32) float64 {
	// The grid is turned, so that its lines do not show along those of the land's cells.
	u, v := at.Dot(geom.Vec2{X: 0.8, Y: 0.6})/size, at.Dot(geom.Vec2{X: -0.6, Y: 0.8})/size
	column, row := math.Floor(u), math.Floor(v)
	corner := func(right, down int32) float64 {
		h := uint32(int32(column)+right)*0x2c1b3c6d + uint32(int32(row)+down)*0x297a2d39 + seed*0x632be5ab
		h = (h ^ h>>15) * 0x9e3779b1
		h = (h ^ h>>13) * 0x7f4a7c15
		return float64(float64(h>>16) / (1 << 16))
	}
	across, along := ease(u-column), ease(v-row)
	return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), along)
}
