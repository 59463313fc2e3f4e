package hoverjet

import (
	"math"
	"slices"
	"testing"

	"github.com/sametick/sametick/geom"
)

func TestAJetCanLeaveEachPadInAStraightLine(t *testing.T) {
	for i, home := range pads {
		way := geom.Heading(home.Yaw, 0)
		for along := 0.0; along <= airfieldRadius; along++ {
			for _, aside := range []float64{-jetRadius, 0, jetRadius} {
				if place := way.Scale(along).Add(way.Cross(up).Scale(aside)); land.Height(place) != 0 {
					t.Fatalf("on the way from pad %d the land is %v m high at %v", i, land.Height(place), place)
				}
			}
		}
	}
}

func TestTheLandHasCanyonsAndStaysBelowSpace(t *testing.T) {
	if lowest, highest := slices.Min(decimetres)/10, slices.Max(decimetres)/10; lowest > -20 || highest < hillHeight || highest >= spaceFrom {
		t.Errorf("it runs from %d m to %d m", lowest, highest)
	}
}

func TestTheViewIsGivenTheGroundThatJetsMeet(t *testing.T) {
	view := landForView
	for i, height := range view.Heights {
		place := geom.Vec3{X: float64(i%view.Size - view.Size/2), Z: float64(i/view.Size - view.Size/2)}.Scale(view.Cell)
		if math.Abs(land.Height(place)-float64(height)/10) > 1e-9 {
			t.Fatalf("at %v the ground is %v m high, and is drawn at %d dm", place, land.Height(place), height)
		}
	}
}
