package lab

import "github.com/sametick/sametick/internal/lab/scene"

// An Offer is all that the page builds its controls and its field from. web/lab/picture.ts is its other half.
type Offer struct {
	Settings Settings  `json:"settings"`
	Query    string    `json:"query"`           // the settings, as the address is to hold them
	Notes    []string  `json:"notes,omitempty"` // on what was wrong with the address
	Controls []Control `json:"controls"`
	Presets  []Preset  `json:"presets"`
	// Caveats says why, for each hit rule that does not do as its name says under these settings.
	Caveats map[string]string  `json:"caveats"`
	Sizes   map[string]float64 `json:"sizes"`
}

// rewindReach is about the round trip above which a view is older than the server will rewind.
const rewindReach = 350

// OfferFor returns the offer for the query of an address.
func OfferFor(query string) Offer {
	settings, notes := Parse(query)
	caveats := map[string]string{}
	for _, rule := range ruleChoices {
		if _, why := applied(settings["policy"], rule.Value); why != "" {
			caveats[rule.Value] = why
		}
	}
	if caveats[rewound] == "" && settings.network().RTT.Milliseconds() > rewindReach {
		caveats[rewound] = "On this network what A sees can be over 500 ms old, and the server goes back no further. Try Attacker."
	}
	return Offer{settings, settings.Query(), notes, Controls, Presets, caveats, map[string]float64{
		"halfWidth": scene.HalfWidth, "halfHeight": scene.HalfHeight, "runner": scene.RunnerRadius, "ball": scene.BallRadius,
	}}
}
