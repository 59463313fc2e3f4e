package server

import (
	"bytes"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
)

// inquirer returns a rogue who has asked for explanations.
func (r *room) inquirer() *rogue {
	g := r.admitRogue()
	g.say(protocol.Encode(r.game, protocol.Explain{On: true}))
	r.run(6 * tick)
	return g
}

// shootAndAsk has a rogue fire along -z at the newest snapshot, and returns what it can learn of that shot and a target.
func (g *rogue) shootAndAsk(target sametick.ID) protocol.Answer {
	r := g.room
	at, newest := r.world.Tick+1, r.history.Newest
	view := core.View{From: newest - 1, To: newest, At: newest*core.ViewSteps - 1}
	g.input(protocol.Change{Tick: at, Row: firing, Aimed: true, View: view}, protocol.Change{Tick: at + 1, Row: r.game.Input.NewRow()})
	r.run(20 * tick)
	shooter := r.rules.Runners.ID(r.World(), r.rules.Runners.Of(r.World(), g.seat))
	q := protocol.Question{About: protocol.AboutRay, ID: core.ID(shooter), Tick: at, Target: core.ID(target)}
	q.Arm = r.world.Dossiers[core.Player(g.seat)].Trials[0].Arm()
	answer, _ := r.answerTo(r.peers[&g.down], question{q, r.world.Tick})
	return answer
}

func TestAskingAboutAHiddenEntityIsLikeAskingAboutNone(t *testing.T) {
	rules, hidden := testgame.New(), false
	rules.Crates.VisibleIf(func(*sametick.World, *testgame.Crate, sametick.Player) bool { return !hidden })
	r := openRoom(t, Config{Game: rules.Game})
	r.rules = rules
	crate := rules.Crates.Spawn(r.World(), testgame.Crate{Pos: geom.Vec3{Z: -5}}, sametick.Nobody)
	id, g := rules.Crates.ID(r.World(), crate), r.inquirer()
	if a := g.shootAndAsk(id); a.Tested == nil || *a.Tested != crate.Pos || a.Struck != core.ID(id) {
		t.Fatalf("of a crate in sight, the answer is %+v", a)
	}

	hidden = true
	r.run(2 * tick) // The view of the next shot then has it in one snapshot, and not in the other.
	edge, later := g.shootAndAsk(id), g.shootAndAsk(id)
	rules.Crates.Despawn(r.World(), crate)
	none := g.shootAndAsk(id + 100)
	if crate.Hits != 3 {
		t.Fatalf("the crate was hit %d times", crate.Hits)
	}
	for _, a := range []protocol.Answer{edge, later} {
		if !bytes.Equal(protocol.Encode(r.game, a), protocol.Encode(r.game, none)) {
			t.Errorf("of a hidden crate the answer is %+v, and of none %+v", a, none)
		}
	}
}

func TestQuestionsPastTheLimitAreRefused(t *testing.T) {
	r := openRoom(t, Config{})
	g := r.admitRogue()
	ask := func(tick int64) {
		g.say(protocol.Encode(r.game, protocol.Question{About: protocol.AboutRay, Tick: tick}))
	}
	if ask(1); r.Stats().Malformed != 1 {
		t.Errorf("a question with explanations off leaves %+v", r.Stats())
	}
	g.say(protocol.Encode(r.game, protocol.Explain{On: true}))
	ask(r.world.Tick + 30_000)
	for range protocol.MaxQuestions + 5 {
		ask(r.world.Tick)
	}
	q := r.inquiring[0].inquiry
	if len(q.questions) != protocol.MaxQuestions || r.Stats().Refused != 6 {
		t.Errorf("%d questions wait, with %+v", len(q.questions), r.Stats())
	}
	if r.run(time.Second); len(q.questions) != 0 {
		t.Errorf("%d questions were never answered", len(q.questions))
	}
}

func TestEvidenceIsBoundedAndGoesWithItsPlayer(t *testing.T) {
	rules := testgame.New()
	targets := sametick.DefineTargets(rules.Runners, func(r *testgame.Runner) (geom.Capsule, bool) { return geom.Capsule{A: r.Pos, B: r.Pos}, true })
	sametick.Drive(rules.Runners, func(w *sametick.World, _ *testgame.Runner, _ testgame.Input) {
		for range 5 {
			targets.Raycast(w, sametick.Rewound, geom.Ray{Dir: geom.Vec3{Y: 1}, Length: 1})
		}
	})
	rules.OnTick(func(w *sametick.World) { rules.Runners.Of(w, 1).Jumps++ })
	r := openRoom(t, Config{Game: rules.Game})
	g := r.inquirer()
	for range core.MaxPasses + 4 {
		rules.Runners.Spawn(r.World(), testgame.Runner{}, sametick.Nobody)
	}
	r.run(core.MaxEvidence + time.Second)
	d := r.world.Dossiers[1]
	if len(d.Trials) != core.MaxTrials || len(d.Trials[0].Passes) != core.MaxPasses || int64(len(d.Touches)) > r.game.Ticks(core.MaxEvidence)+2 {
		t.Errorf("there are %d trials of %d passes, and %d touches", len(d.Trials), len(d.Trials[0].Passes), len(d.Touches))
	}
	old, _ := r.answerTo(r.inquiring[0], question{Question: protocol.Question{ID: 1, Since: 20, Tick: 22}})
	if old.Known {
		t.Errorf("of a tick from before the evidence, the answer is %+v", old)
	}
	for field := range protocol.MaxTouches + 4 {
		d.Touches = append(d.Touches, core.Touch{Tick: r.world.Tick, ID: 1, Field: field})
	}
	if wide := r.inquiring[0].inquiry.ofCorrection(protocol.Question{ID: 1, Since: r.world.Tick - 1, Tick: r.world.Tick}); len(wide.Touches) != protocol.MaxTouches {
		t.Errorf("an answer names %d fields", len(wide.Touches))
	}
	if r.Disconnect(r.now, &g.down); r.world.Dossiers != nil || len(r.inquiring) != 0 {
		t.Errorf("%d dossiers are left", len(r.world.Dossiers))
	}
}

func TestKeepingEvidenceLeavesTheMatchAsItWouldHaveBeen(t *testing.T) {
	for _, game := range []*sametick.Game{testgame.New().Game, testgame.NewGlade().Game, testgame.NewCircuit().Game} {
		play := func(explained bool) []byte {
			r := openRoom(t, Config{Game: game, Bots: 3})
			for _, seat := range r.seats {
				if explained {
					r.world.OpenDossier(seat.player)
				}
			}
			r.run(3 * time.Second)
			return r.world.Checkpoint()
		}
		if !bytes.Equal(play(false), play(true)) {
			t.Errorf("%s: the checkpoints differ", game.Name())
		}
	}
}

func TestTicksAreTimedOnlyForThoseWhoAsk(t *testing.T) {
	readings := 0
	r := openRoom(t, Config{Stopwatch: func() time.Duration {
		readings++
		return time.Duration(readings) * 3 * time.Millisecond
	}})
	ada := r.enter("Ada")
	if r.run(time.Second); readings != 0 || ada.Vitals().ServerTick != 0 {
		t.Errorf("the clock was read %d times", readings)
	}
	ada.Explain(true)
	if r.run(time.Second); ada.Vitals().ServerTick != 3*time.Millisecond || ada.Vitals().SlowestTick != 3*time.Millisecond {
		t.Errorf("the vitals are %+v", ada.Vitals())
	}
	ada.Explain(false)
	r.run(10 * tick)
	readings = 0
	if r.run(time.Second); readings != 0 || r.world.Dossiers != nil || ada.Status() != client.Playing || ada.Stats().Malformed != 0 {
		t.Errorf("the clock was read %d times, with %+v", readings, ada.Stats())
	}
}
