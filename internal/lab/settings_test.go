package lab

import (
	"slices"
	"strings"
	"testing"
)

func TestAnAddressHoldsWhatIsNotUsual(t *testing.T) {
	for query, want := range map[string]string{
		"": "", "?": "", "?&rtt=150&": "", "rtt=0&policy=owned": "policy=owned&rtt=0",
		"?Policy=InputDriven&RTT=+080+ms&loss=5%&send=10Hz": "policy=inputdriven&rtt=80&loss=5&send=10",
		"rtt=800&jitter=100&loss=30&truth=off&speed=0.1":    "rtt=800&jitter=100&loss=30&speed=0.1&truth=off",
	} {
		if offer := OfferFor(query); offer.Query != want || offer.Notes != nil {
			t.Errorf("%q is read as %q with %q, want %q", query, offer.Query, offer.Notes, want)
		}
	}
}

func TestABadValueGetsANoteAndTheUsualOne(t *testing.T) {
	for query, want := range map[string]string{
		"rtt=801":         `The address gives rtt as "801", but it takes a whole number from 0 to 800. It is now 150.`,
		"jitter=101":      "from 0 to 100. It is now 20.",
		"loss=31":         "from 0 to 30.",
		"loss=-1":         `loss as "-1"`,
		"loss=NaN":        `loss as "nan"`,
		"rtt":             `rtt as ""`,
		"send=7":          "it takes 4, 5, 6, 10, 12, 15, 20, 30 or 60. It is now 20.",
		"hits=%E2%80%AE1": `hits as "\u202e1", but it takes none, rewound, present, victim or attacker.`,
		"polcy=owned":     `The address names "polcy", which is not a setting`,
		"policy=" + strings.Repeat("x", maxQuoted+1): `"` + strings.Repeat("x", maxQuoted) + `…"`,
	} {
		if offer := OfferFor(query + "&driver=you"); offer.Query != "driver=you" || len(offer.Notes) != 1 || !strings.Contains(offer.Notes[0], want) {
			t.Errorf("%q is read as %q with %q, want a note with %q", query, offer.Query, offer.Notes, want)
		}
	}
	if _, notes := Parse(strings.Repeat("x&", 100)); len(notes) != maxNotes {
		t.Errorf("a hundred mistakes got %d notes", len(notes))
	}
}

func TestEveryPresetCanBeSet(t *testing.T) {
	for _, preset := range Presets {
		for name, value := range preset.Values {
			if settings, notes := Parse(name + "=" + value); notes != nil || settings[name] != value {
				t.Errorf("%s: %v", preset.Label, notes)
			}
		}
	}
}

func TestEachPolicyAndRuleHasTwoOrThreeSentences(t *testing.T) {
	for _, choice := range slices.Concat(policyChoices, ruleChoices) {
		if n := strings.Count(choice.Text+" ", ". "); n < 2 || n > 3 {
			t.Errorf("%s has %d", choice.Label, n)
		}
	}
}
