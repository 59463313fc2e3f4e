package sametick

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
)

// maxPhases is how many values phaseState.Index can take.
const maxPhases = 64

// A Phase is one stage of a match, such as a lobby or a fight. A room is in one at a
// time. Views, and those who join late, are told which and how long it has left.
// They may hear of it a moment before the entities that were spawned with it.
type Phase struct {
	states Kind[phaseState]
	index  int
}

// phaseState is an entity, so that it is sent and saved as all other state is.
type phaseState struct {
	Index int `net:"max=63"`
	Ends  Timer
}

// Phase declares a phase. A room opens in the first that was declared.
func (g *Game) Phase(name string) Phase {
	def := core.GameOf(g)
	if def.PhaseKind == nil {
		states := Define[phaseState](g, Extrapolated)
		def.PhaseKind = states.def
		// It comes first, so that every start hook can use it.
		def.OnStart = slices.Insert(def.OnStart, 0, func(w *core.World) { states.Spawn(public(w), phaseState{}, Nobody) })
	}
	def.Claim("phase", name)
	if len(def.Phases) == maxPhases {
		def.Mistake("phase %q is one too many: declare at most %d", name, maxPhases)
	}
	def.Phases = append(def.Phases, name)
	return Phase{Kind[phaseState]{def, def.PhaseKind}, len(def.Phases) - 1}
}

// Enter puts the room in the phase, with a countdown of some length, which may be zero.
// Nothing happens by itself when that runs out: a step asks [Phase.TimeUp], and decides what is next.
func (p Phase) Enter(w *World, length time.Duration) {
	state := p.states.First(w)
	state.Index = p.index
	state.Ends.Start(w, length)
}

// Active reports whether the room is in the phase.
func (p Phase) Active(w *World) bool {
	state := p.states.First(w)
	return state != nil && state.Index == p.index
}

// Left returns what is left of the countdown. It is zero in any other phase.
func (p Phase) Left(w *World) time.Duration {
	if !p.Active(w) {
		return 0
	}
	return p.states.First(w).Ends.Left(w)
}

// TimeUp reports whether the room is in the phase and its countdown has run out.
func (p Phase) TimeUp(w *World) bool { return p.Active(w) && p.Left(w) == 0 }

// OnTick is like [Game.OnTick] for a step that runs only if the phase is active when its turn comes.
func (p Phase) OnTick(step func(w *World)) {
	addStep(p.states.game, core.Step{Tick: func(w *core.World) {
		if p.Active(public(w)) {
			step(public(w))
		}
	}})
}
