//go:build !js

package cli

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/swarm"
)

func simulate(t *testing.T, args string) map[string]any {
	t.Helper()
	o := execute(t.Context(), "sim --json --seconds 5 "+args, swarm.Game())
	var report map[string]any
	if err := json.Unmarshal([]byte(o.stdout), &report); err != nil || o.status != 0 || o.stderr != "" {
		t.Fatalf("%+v: %v", o, err)
	}
	return report
}

func TestSimReportsEveryKey(t *testing.T) {
	report := simulate(t, "--game swarm --players 2 --seed 3 --set mobs=5 --rtt 150ms --jitter 20ms --loss 0.05 --bandwidth 16000")
	for key := range strings.FieldsSeq(`converged state_hash down_bytes_per_client_s up_bytes_per_client_s entity_updates
		bytes_per_entity_update corrections_per_player_min starved_frames view_delay_ms shots hit_agreement hit_rate
		shots_voided events events_lost events_doubled disconnects handover_ms`) {
		if report[key] == nil {
			t.Errorf("there is no %s in %v", key, report)
		}
	}
}

func TestSimHandsTheRoomOverAndRunsOn(t *testing.T) {
	if report := simulate(t, "--host-leaves 5s"); report["converged"] != true || report["handover_ms"] == 0.0 {
		t.Errorf("at the very end of the run: %v", report)
	}
	if c := (simCommand{HostLeaves: new(time.Minute)}); c.seconds() != 90 {
		t.Errorf("with no --seconds it runs for %v", c.seconds())
	}
}

func TestSimFollowsATrace(t *testing.T) {
	name := filepath.Join(t.TempDir(), "trace.csv")
	if err := os.WriteFile(name, []byte("time_ms,delay_ms\n0,200\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if delay, _ := simulate(t, "--trace "+name)["view_delay_ms"].(float64); delay < 233 || delay > 260 {
		t.Errorf("the view is %v ms old on a path of 200", delay)
	}
}

func TestSimPrintsATableForPeople(t *testing.T) {
	o := execute(t.Context(), "sim --seconds 1", swarm.Game())
	for _, row := range []string{`converged +true`, `view_delay_ms +\d\d\.\d\d`, `events +none`} {
		if !regexp.MustCompile(`(?m)^` + row + `$`).MatchString(o.stdout) {
			t.Errorf("no row is %s in\n%s", row, o.stdout)
		}
	}
}

func TestSimSaysWhatIsWrongInOneLine(t *testing.T) {
	for args, want := range map[string]string{
		"--game chess":        "swarm",
		"--set mobs=lots":     "from 0 to 100000",
		"--set colour=red":    "use mobs",
		"--players 1001":      "use 1 to 1000",
		"--loss 5":            "a share from 0 to 1",
		"--trace nowhere.csv": "--trace nowhere.csv: ",
	} {
		execute(t.Context(), "sim "+args, swarm.Game()).assertOneLine(t, exitFailed, want)
	}
	for args, want := range map[string]string{
		"--players 0":                  "at least 1",
		"--seconds 604801":             "at most 604800",
		"--rtt 150":                    "unit",
		"--host-leaves 0s":             "above 0",
		"--host-leaves 9s --seconds 8": "after the end",
		"--host-leaves 9s --players 1": "2 or more",
	} {
		execute(t.Context(), "sim "+args, swarm.Game()).assertOneLine(t, exitMisuse, want)
	}
}

func TestSimStopsWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	execute(ctx, "sim --seconds 600000", swarm.Game()).assertOneLine(t, exitFailed, "interrupted")
}
