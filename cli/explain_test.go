//go:build !js

package cli

import (
	"encoding/json"
	"math"
	"regexp"
	"testing"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/games/arena"
)

const explainedSim = "sim --explain --players 3 --seconds 10 --rtt 150ms --set hits=present"

func TestSimExplainsInWords(t *testing.T) {
	o := execute(t.Context(), explainedSim, arena.Game())
	for _, line := range []string{
		`Player \d, tick \d+: Present shot at fighter \d+ \(seen at .*, tested at .*\), rewound 0 ms: target moved: the target was not rewound`,
		`Shots: counted \d+, .*target moved \d+`, ` +\d+\.\d  fighter  \(.*Pos\.X \d+\.\d`, `converged +true`,
	} {
		if !regexp.MustCompile(`(?m)^` + line).MatchString(o.stdout) {
			t.Errorf("no line matches %s: %+v", line, o)
		}
	}
}

func TestSimExplainsInOneJSONObject(t *testing.T) {
	o := execute(t.Context(), explainedSim+" --json", arena.Game())
	var report struct {
		Shots     int
		Voided    int     `json:"shots_voided"`
		Agreement float64 `json:"hit_agreement"`
		Down      float64 `json:"down_bytes_per_client_s"`
		Explained struct {
			Corrections []client.Correction
			Shots       []ofShot
			Traffic     []client.Traffic
		}
	}
	if err := json.Unmarshal([]byte(o.stdout), &report); err != nil || report.Explained.Corrections == nil {
		t.Fatalf("%+v: %v", o, err)
	}
	bytes, denied := 0.0, 0
	for _, part := range report.Explained.Traffic {
		bytes += part.Bytes
	}
	for _, s := range report.Explained.Shots {
		if s.Cause == client.TargetMoved || s.Cause == client.Counted && !s.SeenHit {
			denied++
		}
	}
	// The last round trip's shots are counted, but not yet explained.
	const unexplained = 9
	fired, disagreed := report.Shots+report.Voided, float64(report.Shots)*(1-report.Agreement)
	if n := len(report.Explained.Shots); n > fired || n < fired-unexplained || denied == 0 || math.Abs(float64(denied)-disagreed) > unexplained ||
		math.Abs(bytes/report.Down-1) > 0.03 {
		t.Errorf("%d of %d shots are explained, %d of %.0f that disagreed, and %.0f of %.0f B/s", n, fired, denied, disagreed, bytes, report.Down)
	}
}
