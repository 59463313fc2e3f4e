package lab

import (
	"slices"
	"time"

	"github.com/sametick/sametick/geom"
)

// markLife is how long a pane is given a mark. The page fades most sooner.
const markLife = time.Second

// A Picture is all that the page draws in a frame. web/lab/picture.ts is its other half.
type Picture struct {
	Time    float64     `json:"time"` // in virtual seconds
	Panes   [panes]Pane `json:"panes"`
	Samples []Sample    `json:"samples,omitempty"` // those taken since the last picture
}

// A Pane is what one machine shows.
type Pane struct {
	// A and B are nil while a client has no scene.
	A     *Body  `json:"a,omitempty"`
	B     *Body  `json:"b,omitempty"`
	Balls []Body `json:"balls,omitempty"`
	Bolts []Body `json:"bolts,omitempty"`
	// Received holds the states of A and of B that lately came, oldest first.
	Received [2][]Mark `json:"received"`
	Marks    []Mark    `json:"marks,omitempty"`
	// Shots are the last few that are over, oldest first.
	Shots []Outcome `json:"shots,omitempty"`
}

// A Body is a runner, a ball or a bolt.
type Body struct {
	Pos geom.Vec2 `json:"pos"`
	Vel geom.Vec2 `json:"vel"`

	number int // a runner's last turn, or a bolt's shot
}

// A Mark is something that happened at a place, or from one place to another.
type Mark struct {
	Kind string    `json:"kind"`
	At   geom.Vec2 `json:"at"`
	To   geom.Vec2 `json:"to"`
	Age  float64   `json:"age"` // in seconds
}

// The kinds of mark.
const (
	markState     = "state"     // a state came
	markBeam      = "beam"      // from At to To
	markTested    = "tested"    // the server tested B at At, while it had it at To
	markHit       = "hit"       // a shot counted
	markMiss      = "miss"      // the server found that one did not
	markRobbed    = "robbed"    // a shot met B on this screen, and did not count
	markUnfair    = "unfair"    // one was clear of B on this screen, and counted
	markCorrected = "corrected" // A was moved from At to To
	markShoved    = "shoved"
)

// An Outcome is how a shot looked on one machine.
type Outcome struct {
	Hit    bool `json:"hit"`
	Agrees bool `json:"agrees"` // with what counted
}

func (p *Pane) mark(kind string, at, to geom.Vec2) { p.Marks = append(p.Marks, Mark{kind, at, to, 0}) }

// markB marks B's place, if B is there.
func (p *Pane) markB(kind string) {
	if p.B != nil {
		p.mark(kind, p.B.Pos, p.B.Pos)
	}
}

// age makes marks a frame older, and drops those that are too old, short of the last few.
func age(marks []Mark, life time.Duration, keep int) []Mark {
	old := 0
	for i := range marks {
		if marks[i].Age += frame.Seconds(); marks[i].Age > life.Seconds() && i < len(marks)-keep {
			old++
		}
	}
	return slices.Delete(marks, 0, old)
}
