package sametick

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/internal/core"
)

// Configure adds a hook that fits the netcode to a room's settings. Every machine runs it
// at the start, on a world that has nothing but those. Every method whose name starts with Set,
// such as [Kind.SetPolicy], is for such a hook, and panics anywhere else.
func (g *Game) Configure(hook func(w *World)) {
	def := core.GameOf(g)
	def.Configure = append(def.Configure, func(w *core.World) { hook(public(w)) })
}

// SetPolicy runs a kind under another policy than it was defined with. Neither can be [Ballistic].
func (k Kind[T]) SetPolicy(w *World, policy Policy) {
	tuning := core.WorldOf(w).Tune("SetPolicy")
	if policy < Predicted || policy > InputDriven || policy == Ballistic || k.def.Policy == core.Ballistic {
		panic(fmt.Sprintf("sametick: kind %q cannot change to this policy: switch among all but Ballistic", k.def.Name))
	}
	tuning.Policies[k.def.Index] = core.Policy(policy)
}

// SetViewDelay draws interpolated entities a fixed time, of up to 1.5 s, behind the snapshots as they arrive on
// average. Without it the delay follows jitter and loss. With it, entities coast when a snapshot is later than that allows.
func (w *World) SetViewDelay(delay time.Duration) {
	core.WorldOf(w).Tune("SetViewDelay").ViewDelay = checkDelay("SetViewDelay", delay)
}

func checkDelay(setter string, d time.Duration) time.Duration {
	if d < 0 || d > core.MaxSilence {
		panic(fmt.Sprintf("sametick: %s cannot take %v: use 0 to %v", setter, d, core.MaxSilence))
	}
	return d
}
