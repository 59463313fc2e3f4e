package main

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

var pair = workload{rooms: 1, players: 2}

// walk is two entities that cross the world at the swarm's speed.
func walk(tick float64) scene {
	way := speed * tick / 60
	return scene{Tick: tick, Bodies: []body{{ID: 1, X: way, Yaw: tick / 100, Health: 100}, {ID: 2, Y: 1, Z: -way, Yaw: 3, Health: 40}}}
}

func expect(t *testing.T, name string, err error, complaint string) {
	t.Helper()
	if (err == nil) != (complaint == "") || err != nil && !strings.Contains(err.Error(), complaint) {
		t.Errorf("%s: got %v, want %q", name, err, complaint)
	}
}

func TestEveryClientMustGetEveryEntityInEverySnapshot(t *testing.T) {
	whole := tally{Snapshots: 30, Updates: 60, BytesDown: 900}
	for name, c := range map[string]struct {
		rates     []tally
		complaint string
	}{
		"all of it":             {[]tally{whole, {Snapshots: 29.75, Updates: 59.5}}, ""},
		"too few snapshots":     {[]tally{whole, {Snapshots: 29, Updates: 60}}, "client 2 got 29.0 snapshots"},
		"entities are left out": {[]tally{{Snapshots: 30, Updates: 57}, whole}, "28.5 updates of each"},
		"one skims it all":      {[]tally{whole, {Snapshots: 30, Skimmed: 30, BytesDown: 900}}, ""},
		"one skims less":        {[]tally{whole, {Snapshots: 30, Skimmed: 30, BytesDown: 600}}, "20.0 updates of each"},
		"none decodes":          {[]tally{{Snapshots: 30, Skimmed: 30}, {Snapshots: 30, Skimmed: 30}}, "0.0 updates of each"},
		"a client is missing":   {[]tally{whole}, "1 clients played"},
	} {
		expect(t, name, checkRates(pair, c.rates, 8*time.Second), c.complaint)
	}
}

func TestScenesMustKeepTheRulesAndAgree(t *testing.T) {
	for complaint, spoil := range map[string]func(before, now *scene){
		"":                     func(_, _ *scene) {},
		"1 entities, not 2":    func(_, now *scene) { now.Bodies = now.Bodies[:1] },
		"outside the world":    func(_, now *scene) { now.Bodies[0].Health = 101 },
		"only 400ms before":    func(before, _ *scene) { before.Bodies[1].X += 10 },
		"another in its room":  func(before, now *scene) { before.Bodies[1].X, now.Bodies[1].X = 3, 3 },
		"only 1 of its 2 enti": func(before, now *scene) { now.Bodies[0] = before.Bodies[0] },
	} {
		first, second := []scene{walk(0), walk(1)}, []scene{walk(24), walk(25)}
		spoil(&first[1], &second[1])
		expect(t, "motion", checkMotion(pair, first, second, 400*time.Millisecond), complaint)
	}
}

func TestSceneMustBeTheServersToWithinRounding(t *testing.T) {
	elsewhere := walk(100)
	elsewhere.Room, elsewhere.Tick = 1, 3
	truth := []scene{walk(0), walk(2), elsewhere, walk(4), walk(6)}
	const wrong = "but the server had"
	for name, c := range map[string]struct {
		spoil     func(*scene)
		compared  int
		complaint string
	}{
		"as it was":           {func(*scene) {}, 2, ""},
		"at a snapshot":       {func(s *scene) { *s = walk(6) }, 2, ""},
		"rounded":             {func(s *scene) { s.Bodies[0].X += 0.005; s.Bodies[1].Yaw -= 2*math.Pi + 0.003 }, 2, ""},
		"predicted":           {func(s *scene) { s.Bodies[0].X, s.Bodies[0].predicted = 9, true }, 1, ""},
		"a step off in x":     {func(s *scene) { s.Bodies[0].X += 0.01 }, 0, wrong},
		"a step off in y":     {func(s *scene) { s.Bodies[1].Y -= 0.01 }, 0, wrong},
		"a step off in z":     {func(s *scene) { s.Bodies[1].Z += 0.01 }, 0, wrong},
		"a step off in yaw":   {func(s *scene) { s.Bodies[0].Yaw += 2 * math.Pi / 1024 }, 0, wrong},
		"another health":      {func(s *scene) { s.Bodies[1].Health++ }, 0, wrong},
		"a tick behind":       {func(s *scene) { s.Tick++ }, 0, wrong},
		"an entity short":     {func(s *scene) { s.Bodies = slices.Delete(s.Bodies, 0, 1) }, 0, "it has 1 entities"},
		"ahead of the server": {func(s *scene) { *s = walk(7) }, 0, "2 and then 0"},
	} {
		seen := walk(2.5)
		c.spoil(&seen)
		compared, err := checkTruth(pair, seen, truth)
		if expect(t, name, err, c.complaint); compared != c.compared {
			t.Errorf("%s: %d entities were compared, want %d", name, compared, c.compared)
		}
	}
}
