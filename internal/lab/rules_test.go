package lab

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestRewoundAgreesWithTheShooterWherePresentDoesNot(t *testing.T) {
	v := open(t, "hits=rewound"+steady).run(while)
	within(t, "Rewound's agreement with A", v.agreement(screenA), 100, 100)
	within(t, "and with B", v.agreement(screenB), 0, 40)
	if v.count(screenB, markUnfair) == 0 || v.count(screenA, markRobbed) > 0 || v.count(onServer, markMiss) > 0 {
		t.Errorf("under Rewound, B alone is to have a complaint: %v", v.marks)
	}
	for _, rule := range []string{present, none} {
		v := open(t, "hits="+rule+steady).run(while)
		within(t, rule+"'s agreement with A", v.agreement(screenA), 0, 40)
		within(t, "the shots that A was robbed of", float64(v.count(screenA, markRobbed)), 6, 12)
	}
}

func TestTheRewoundHitboxIsWhereAWasSeeingB(t *testing.T) {
	for _, rule := range []string{rewound, attacker} {
		v := open(t, "driver=you&hits="+rule+steady).run(600 * time.Millisecond)
		seen := v.picture.Panes[screenA].B.Pos
		v.FireAtB()
		tested := v.run(time.Second).marks[onServer][markTested][0]
		within(t, "its distance from what A saw", tested.At.Sub(seen).Len(), 0, graze)
		within(t, "its distance from B", tested.At.Sub(tested.To).Len(), 0.9, 1.8)
	}
}

func TestOnlyWithNoRuleDoesAWaitToSeeItsShot(t *testing.T) {
	for rule, ms := range map[string][2]float64{present: {0, 25}, none: {roundTrip, 2 * roundTrip}} {
		v, drawn := open(t, "driver=you&hits="+rule+steady), math.Inf(1)
		v.FireAtB()
		v.run(time.Second, func(p *Picture) {
			if v.count(screenA, markBeam) > 0 {
				drawn = min(drawn, p.Time*1000)
			}
		})
		within(t, "the wait for the beam under "+rule, drawn, ms[0], ms[1])
	}
}

func TestAttackerStillAgreesWhereRewoundRunsOut(t *testing.T) {
	within(t, "Rewound's agreement", open(t, "hits=rewound"+satellite).run(while).agreement(screenA), 0, 60)
	within(t, "Attacker's", open(t, "hits=attacker"+satellite).run(while).agreement(screenA), 100, 100)
	if OfferFor(satellite).Caveats[rewound] == "" || OfferFor(steady).Caveats[rewound] != "" {
		t.Error("Rewound is to have a caveat on a satellite alone")
	}
}

func TestVictimAgreesWithB(t *testing.T) {
	for _, policy := range []string{predicted, owned} {
		v := open(t, "hits=victim&policy="+policy+steady).run(3 * while)
		if v.count(onServer, markHit) < 3 || v.count(onServer, markMiss) < 3 {
			t.Errorf("%s: %d hits and %d misses are too few to tell by", policy, v.count(onServer, markHit), v.count(onServer, markMiss))
		}
		if n := v.count(screenB, markUnfair) + v.count(screenB, markRobbed); n > 0 {
			t.Errorf("%s: B saw %d bolts otherwise than they counted", policy, n)
		}
	}
}

// observedRule tells by experiment whose view decides a hit.
func observedRule(t *testing.T, query, asked string) string {
	t.Helper()
	if asked == victim {
		// A B that is cut off cannot own up to a hit.
		for _, cut := range []bool{false, true} {
			v := open(t, query+steady).holdB()
			v.trial.match.Link(screenB).DropWhile(func() bool { return cut })
			if v.FireAtB(); v.run(900*time.Millisecond).count(onServer, markHit) == 0 {
				return map[bool]string{false: "no hit at all", true: victim}[cut]
			}
		}
		return present
	}
	// B is running, so a shot at where A sees it hits only if A's view counts.
	hits := func(network string) bool {
		v := open(t, query+network).run(900 * time.Millisecond)
		v.FireAtB()
		if v.run(time.Second).count(onServer, markHit)+v.count(onServer, markMiss) != 1 {
			t.Errorf("%s: the shot was not decided once", query)
		}
		tested := v.marks[onServer][markTested]
		return v.count(onServer, markHit) == 1 && tested[0].At.Sub(tested[0].To).Len() > 0.5
	}
	switch {
	case !hits(steady):
		return present
	case hits("&rtt=800&jitter=0&loss=0"):
		return attacker
	}
	return rewound
}

func TestEveryCombinationDoesAsItsNameOrItsCaveatSays(t *testing.T) {
	for _, policy := range policyChoices {
		for _, rule := range ruleChoices {
			query := "driver=you&policy=" + policy.Value + "&hits=" + rule.Value
			got, caveat := observedRule(t, query, rule.Value), strings.ToLower(OfferFor(query).Caveats[rule.Value])
			asNamed := got == rule.Value || got == present && rule.Value == none
			if asNamed && caveat != "" || !asNamed && !strings.HasPrefix(caveat, "here it acts as "+got+":") {
				t.Errorf("%s acts as %s, and its caveat is %q", query, got, caveat)
			}
		}
	}
}
