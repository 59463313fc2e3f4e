package server

import (
	"slices"
	"testing"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
)

func stateOf(id core.ID, tick, after int64) protocol.State {
	return protocol.State{Claim: core.Claim{ID: id, Tick: tick}, After: after}
}

func TestAStateWaitsForTheClaimsThatWereMadeBeforeIt(t *testing.T) {
	q := claims{states: []protocol.State{stateOf(1, 12, 1), stateOf(1, 6, 0), stateOf(1, 18, 1)}}
	ticks := func(claims []core.Claim) (list []int64) {
		for _, c := range claims {
			list = append(list, c.Tick)
		}
		return list
	}
	first := ticks(q.advance(13))
	q.sure, q.count = []core.Claim{{Sort: core.Launched, Tick: 8}}, 1
	if second := ticks(q.advance(14)); !slices.Equal(first, []int64{6}) || !slices.Equal(second, []int64{8, 12}) {
		t.Errorf("the claims came as %v, then %v", first, second)
	}
}

func TestTheStatesThatWaitAreBounded(t *testing.T) {
	s, err := New(0, Config{Game: testgame.NewGlade().Game})
	if err != nil {
		t.Fatal(err)
	}
	var p peer
	for id := range core.ID(maxStates + 5) {
		s.takeStates(&p, []protocol.State{stateOf(id, 6, 0), stateOf(0, 6, 0)})
	}
	if len(p.claims.states) != maxStates || s.Stats().Refused != 5 {
		t.Errorf("%d wait, and %d were refused", len(p.claims.states), s.Stats().Refused)
	}
}
