package physics

import "slices"

const (
	MaxFitRadii        = maxFitRadii
	MaxPlatformerSlope = maxPlatformerSlope
	MaxGraceSteps      = maxGraceSteps
	MaxTerrainCells    = maxTerrainCells
	MinTerrainCell     = minTerrainCell
	MaxTerrainReach    = maxTerrainReach
)

// Clone returns a copy that is carved separately, and traces its polygons afresh.
func (t *Terrain) Clone() *Terrain {
	clone := *t
	clone.samples, clone.tracer = slices.Clone(t.samples), tracer{}
	return &clone
}
