package lab

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lab/scene"
)

// The policies and the hit rules, as the address names them.
const (
	none = "none"

	predicted, interpolated, extrapolated = "predicted", "interpolated", "extrapolated"
	ballistic, owned, inputDriven         = "ballistic", "owned", "inputdriven"

	rewound, present, victim, attacker = "rewound", "present", "victim", "attacker"
)

// The tests of this package hold each of these claims to what the clients draw.
var policyChoices = []Choice{
	{none, "None", "Each screen draws the last state that it received, and nothing more. " +
		"That needs no code, but A answers a round trip late and everything stutters. Every policy is a cure for some of this."},
	{predicted, "Predicted", "A’s machine runs A ahead of the server, so A answers at once while the server keeps the last word. " +
		"The cost is a correction whenever the server knows better, as when the ball knocks A. B sees A in the past."},
	{interpolated, "Interpolated", "Screens draw a little in the past, between two states that they already have, so motion is smooth and is no guess. " +
		"The cost is delay: A answers more than a round trip late. It suits what nobody steers by hand."},
	{extrapolated, "Extrapolated", "Screens project the last state to the present, so what keeps its course, like the ball, is drawn where it really is. " +
		"The cost is an overshoot at every turn, and A still answers a round trip late. It suits heavy ships."},
	{ballistic, "Ballistic", "Only a launch is sent, and every machine works out the straight line from it, so the ball is exact for one message. " +
		"But each turn of A’s is a new launch, which comes late and makes A jump. It suits shots, not players."},
	{owned, "Owned", "A’s machine alone decides where A is, so A answers at once and even the ball causes no correction. " +
		"The cost is more upload, and trust: a changed client can lie. If the server steps in (try Shove A), A is snapped back."},
	{inputDriven, "InputDriven", "Only inputs are sent and every machine runs everything, so A answers at once and foresees the ball. " +
		"The cost is guessing others’ keys: each turn of A’s is a correction on B’s screen. It saves bytes only with more state than this."},
}

var ruleChoices = []Choice{
	{none, "None", "The server fires when it hears of the trigger, at B as it is by then. " +
		"A sees its own shot a round trip late, and a shot that was dead on misses if B has moved."},
	{rewound, "Rewound", "The server puts B back where A saw it, by at most 500 ms, so what A aims at is hit and the server still decides. " +
		"B pays: it is hit in places that it has already left."},
	{present, "Present", "A’s machine fires at once if it runs A, but the server tests B where it is now. That needs no history and never reaches into B’s past. " +
		"A pays: if its screen shows B late, it must aim ahead of what it sees."},
	{victim, "Victim", "A fires bolts, and B’s machine says whether each one hit, so what B is seen to dodge never counts. " +
		"The cost is trust, since a changed client can ignore every hit."},
	{attacker, "Attacker", "A’s machine says what it hit, and the server only checks that B was about there. That works past Rewound’s 500 ms, as on a satellite. " +
		"B is still hit late, and A is trusted a little more."},
}

var scenes = map[string]func() *scene.Scene{
	// Under none the screens draw raw states in place of the scene. This policy sends those, and holds no event back.
	none:      scene.Extrapolated,
	predicted: scene.Predicted, interpolated: scene.Interpolated, extrapolated: scene.Extrapolated,
	ballistic: scene.Ballistic, owned: scene.Owned, inputDriven: scene.InputDriven,
}

func stage(policy, rule string) *scene.Scene {
	s := scenes[policy]()
	switch rule {
	case rewound:
		s.ArmWithBeam(sametick.Rewound)
	case present:
		s.ArmWithBeam(sametick.Present)
	case attacker:
		s.ArmWithBeam(sametick.Attacker)
	case victim:
		s.ArmWithBolts(sametick.Victim)
	default:
		s.ArmWithServersBeam()
	}
	return s
}

// applied returns the rule that the engine goes by when asked for one under a policy, and why, if that is another.
func applied(policy, rule string) (actual, why string) {
	switch {
	case rule == none || policy == predicted:
	case policy == owned && (rule == rewound || rule == present):
		return attacker, "Here it acts as Attacker: an Owned shooter always decides for itself, since the server never runs its step."
	case policy == owned || rule == present:
	case rule == victim:
		return present, "Here it acts as Present: B’s machine is asked only if B is Predicted or Owned, so the server tests each bolt."
	case policy == none || policy == interpolated:
		return present, "Here it acts as Present: A’s machine does not run the shot, so it has no view to name. Try Predicted."
	default:
		return present, "Here it acts as Present: this policy draws targets at the present, so that is where they are always tested."
	}
	return rule, ""
}
