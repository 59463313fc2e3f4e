package page

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/source"
)

type (
	Runner struct {
		Pos    geom.Vec2 `net:"range=100,step=0.01"`
		Boosts [2]bool
		Rest   sametick.Timer `net:"owner"`
		secret int
	}
	Tagged struct{ ByID sametick.Player }
	steer  struct {
		Turn float64 `net:"axis"`
	}
	Zone struct {
		Centre geom.Vec2
		Label  string `json:"the-label"`
		Hidden int    `json:"-"`
		Inner  []Zone
		Next   *Zone
		Scores map[int]bool
	}
)

func tag(dir string) *sametick.Game {
	g := sametick.NewGame("tag")
	core.GameOf(g).Dir = dir
	runners := sametick.Define[Runner](g, sametick.Predicted)
	sametick.Drive(runners, func(_ *sametick.World, r *Runner, _ steer) { r.secret++ })
	sametick.DefineEvent[Tagged](g)
	sametick.DefineRequest(g, func(*sametick.World, sametick.Player, Tagged) error { return nil })
	g.Phase("hide")
	g.Phase("seek")
	g.Publish("zone", Zone{Centre: geom.Vec2{X: 1}, Label: "home", Scores: map[int]bool{7: true}})
	g.Number("laps", "Laps", 3, 1, 9)
	g.Choice("pace", "Pace", "slow", "fast")
	return g
}

func TestAViewsTypesFollowTheGoDefinition(t *testing.T) {
	withView, without := t.TempDir(), t.TempDir()
	writeFile(t, filepath.Join(withView, "view", "main.ts"), "")
	writeFile(t, filepath.Join(withView, "view", "tsconfig.json"), "{}")
	if err := WriteTypes(t.Context(), []*sametick.Game{tag(withView), tag(without)}); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(withView, "view", "schema.gen.ts"))
	if err != nil {
		t.Fatal(err)
	}
	flat := strings.Join(strings.Fields(string(text)), " ")
	for _, want := range []string{
		"interface Input { turn: number; }",
		"interface Runner { pos: { x: number; y: number; }; boosts: boolean[]; " +
			"/** Seconds left. Only its player is sent this. */ rest: number; }",
		"interface Tagged { /** A player's number, or 0. */ byID: number; }",
		`interface Zone { centre: Vec2; "the-label": string; inner: Zone[]; next: (Zone | null); scores: Record<string, boolean>; }`,
		"kinds: { runner: Runner; }; events: { tagged: Tagged; }; data: { zone: Zone; };",
		`requests: { tagged: Tagged; }; shown: {}; phase: "hide" | "seek";`,
		"settings: { laps: `${number}`; pace: \"slow\" | \"fast\"; tick: `${number}`; send: `${number}`; };",
	} {
		if !strings.Contains(flat, want) {
			t.Errorf("the types lack %s:\n%s", want, text)
		}
	}
	if source.Exists(filepath.Join(without, "view")) {
		t.Error("a game without a view was given one")
	}
}

func TestPublishedDataIsSpelledAsItsTypesSay(t *testing.T) {
	plain, err := plainData(core.GameOf(tag("")).Published[0].Value)
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, plain, `{"centre":{"x":1,"y":0},"inner":[],"next":null,"scores":{"7":true},"the-label":"home"}`)

	if _, err := plainData(math.NaN()); err == nil {
		t.Error("NaN was published")
	}
}

func TestAShapeKeepsTheOrderOfItsFields(t *testing.T) {
	s, err := shapeOf(core.GameOf(tag("")).Kinds[0].Schema)
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, s, `{"pos":{"x":"number","y":"number"},"boosts":["boolean","boolean"],"rest":"number"}`)
}

func TestFieldsThatAViewCouldNotTellApartAreNamed(t *testing.T) {
	type Twins struct{ HP, Hp bool }
	kind, data := sametick.NewGame("kind"), sametick.NewGame("data")
	sametick.Define[Twins](kind, sametick.Interpolated)
	data.Publish("twins", Twins{})
	for _, g := range []*sametick.Game{kind, data} {
		_, err := typeScript(core.GameOf(g))
		wantError(t, err, "Twins has fields HP and Hp")
	}
}

func TestGoNamesBecomeLowerCamelCase(t *testing.T) {
	for name, want := range map[string]string{"Pos": "pos", "ID": "id", "IDs": "ids", "HPLeft": "hpLeft", "MaxHP": "maxHP", "Été": "été"} {
		if got := core.ViewName(name); got != want {
			t.Errorf("%s became %s, not %s", name, got, want)
		}
	}
}

func wantJSON(t *testing.T, value any, want string) {
	t.Helper()
	if got, err := json.Marshal(value); err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one that says %q", err, part)
	}
}

func writeFile(t *testing.T, file, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
