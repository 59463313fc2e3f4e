package server

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

// resume puts a server from a checkpoint in the place of the room's. No guest is connected to it.
func (r *room) resume(checkpoint []byte, gone ...sametick.Player) {
	r.t.Helper()
	var err error
	if r.Server, err = Resume(r.now, Config{Game: r.config.Game}, checkpoint, gone...); err != nil {
		r.t.Fatal(err)
	}
}

func (r *room) redial(g *guest) {
	r.t.Helper()
	g.up, g.down = &closable{}, &closable{}
	if err := r.Connect(r.now, g.seat, g.down); err != nil {
		r.t.Fatal(err)
	}
	g.Connect(r.now, g.up)
}

// notes runs the room, and returns the counts of the notes that a guest's view is given.
func (r *room) notes(g *guest, d time.Duration) (counts []int) {
	for range d / tick {
		r.run(tick)
		for _, e := range g.Events() {
			if note, ok := e.Value.(testgame.Note); ok {
				counts = append(counts, note.Count)
			}
		}
	}
	return counts
}

func (r *room) note(count int) { r.rules.Notes.Emit(r.World(), testgame.Note{Count: count}) }

func TestAResumedRoomHasItsSeatsAndItsBots(t *testing.T) {
	r := openRoom(t, Config{Seats: 5, Bots: 2, Settings: map[string]string{"hits": "present"}})
	ada := r.enter("Ada")
	r.reserve("Bo")
	before, joins := r.Seats(), r.rules.Joins
	r.resume(r.Checkpoint())
	if !slices.Equal(r.Seats(), before) {
		t.Errorf("the seats were %v, and are %v", before, r.Seats())
	}
	r.redial(ada)
	botWas := *r.rules.Runners.Of(r.World(), 1)
	r.run(time.Second)
	if ada.Status() != client.Playing || ada.Settings()["hits"] != "present" || r.rules.Joins != joins || r.rules.Runners.Of(r.World(), 1).Pos == botWas.Pos {
		t.Errorf("Ada has status %v and settings %v, after %d more joins", ada.Status(), ada.Settings(), r.rules.Joins-joins)
	}
	if cy := r.reserve("Cy"); cy != 5 {
		t.Errorf("the next player is number %d", cy)
	}
}

func TestAViewGetsEachEventOnceAcrossAResume(t *testing.T) {
	r := openRoom(t, Config{})
	ada := r.enter("Ada")
	r.note(1) // It is seen, and is in the checkpoint.
	got := r.notes(ada, 200*time.Millisecond)
	ada.deaf = true
	r.note(2) // It is in the checkpoint, but does not arrive.
	r.run(2 * tick)
	r.resume(r.Checkpoint())
	r.note(3) // It happens before Ada is back.
	r.run(2 * time.Second)
	ada.deaf = false
	r.redial(ada)
	got = append(got, r.notes(ada, 300*time.Millisecond)...)

	checkpoint := r.Checkpoint()
	r.run(tick)
	r.note(4) // It is seen, taken back, and happens again later, and then truly a second time.
	r.note(5) // It is seen and taken back.
	got = append(got, r.notes(ada, 300*time.Millisecond)...)
	r.resume(checkpoint)
	r.redial(ada)
	for _, count := range []int{6, 4, 4} {
		got = append(got, r.notes(ada, 400*time.Millisecond)...)
		r.note(count)
	}
	if got = append(got, r.notes(ada, time.Second)...); !slices.Equal(got, []int{1, 2, 3, 4, 5, 6, 4}) {
		t.Errorf("the view got %v", got)
	}
}

// The first updates that a player follows can hold a new shot, which must not be taken for the last of those that are sent again.
func TestANewEffectIsNotMistakenForAnOldOneAfterAResume(t *testing.T) {
	for wait := range 2 * testgame.FireInterval / tick {
		circuit := testgame.NewCircuit()
		r := openRoom(t, Config{Game: circuit.Game})
		shooter, witness := r.dial(r.reserve("Ada"), circuit.Game), r.dial(r.reserve("Bo"), circuit.Game)
		var seen []int64
		watch := func(ticks time.Duration) {
			for range ticks {
				r.run(tick)
				for _, e := range witness.Events() {
					if e.Name == "bang" {
						seen = append(seen, e.Tick)
					}
				}
			}
		}
		watch(10)
		circuit.Vehicle.Board(r.World(), circuit.Carts.First(r.World()), shooter.seat)
		_ = shooter.SetInput(testgame.Input{Fire: true, Aim: 1})
		watch(60)
		r.resume(r.Checkpoint())
		r.redial(shooter)
		watch(wait)
		r.redial(witness)
		if watch(30); len(seen) < 6 || !slices.IsSorted(seen) || len(slices.Compact(slices.Clone(seen))) != len(seen) {
			t.Errorf("coming back after %d ticks, the witness saw shots at %v", int(wait), seen)
		}
	}
}

func TestPlayersKeepWhatTheySitInForFiveSecondsAfterAResume(t *testing.T) {
	circuit := testgame.NewCircuit()
	r := openRoom(t, Config{Game: circuit.Game})
	var guests []*guest
	for i, name := range []string{"Gone", "Back", "Late"} {
		g := r.dial(r.reserve(name), circuit.Game)
		r.run(10 * tick)
		circuit.Vehicle.Board(r.World(), circuit.Carts.Get(r.World(), sametick.ID(i+1)), g.seat)
		guests = append(guests, g)
	}
	r.resume(r.Checkpoint(), guests[0].seat)
	r.redial(guests[1])
	if r.run(resumeGrace - tick); !slices.Equal(circuit.Left, []sametick.Player{1}) || r.World().RoomOwner() != 2 {
		t.Errorf("%v have got out, and %d owns the room", circuit.Left, r.World().RoomOwner())
	}
	if r.run(5 * tick); !slices.Equal(circuit.Left, []sametick.Player{1, 3}) || r.Seats()[2].Connected {
		t.Errorf("in the end %v have got out, and the seats are %v", circuit.Left, r.Seats())
	}
}

func TestResumeSaysWhatIsWrongWithACheckpoint(t *testing.T) {
	r := openRoom(t, Config{Bots: 1})
	r.enter("Ada")
	checkpoint := r.Checkpoint()
	for size := range checkpoint {
		if _, err := Resume(0, r.config, checkpoint[:size]); !errors.Is(err, core.ErrDamaged) {
			t.Fatalf("cut to %d bytes: %v", size, err)
		}
	}
	if _, err := Resume(0, Config{}, checkpoint); !errors.Is(err, errNoGame) {
		t.Error(err)
	}
	for flaw, spoil := range map[string]func(s *Server){
		"a name with a control character": func(s *Server) { s.seats[0].name = "A\x1b[2J" },
		"a player with no seat":           func(s *Server) { s.seats = s.seats[:1] },
		"more players than seats":         func(s *Server) { s.config.Seats = 1 },
		"a player twice":                  func(s *Server) { s.world.Players[1] = s.world.Players[0] },
		"a player who is yet to come":     func(s *Server) { s.lastPlayer = 1 },
		"an id twice": func(s *Server) {
			s.world.Insert(&core.Entity{ID: 1, Kind: s.game.Kinds[1], Data: s.game.Kinds[1].New()})
		},
		"a tick past all reckoning": func(s *Server) { s.world.Tick = maxFirstTick + 1 },
	} {
		r.resume(checkpoint)
		spoil(r.Server)
		if _, err := Resume(0, r.config, r.Checkpoint()); !errors.Is(err, core.ErrDamaged) {
			t.Errorf("%s: %v", flaw, err)
		}
	}
	other := testgame.New()
	other.Number("more", "More", 0, 0, 1)
	if _, err := Resume(0, Config{Game: other.Game}, checkpoint); err == nil || !strings.Contains(err.Error(), "not of this build") {
		t.Error(err)
	}
}

// Bots play on through each change of world, with their claims, requests and rewound shots.
func TestAWorldThatIsRestoredEverySecondEndsLikeOneThatNeverStopped(t *testing.T) {
	for _, config := range []Config{
		{Game: arena.Game()}, {Game: wizards.Game()}, {Game: hoverjet.Game()},
		{Game: shipyard.Game(), Settings: map[string]string{"garage": "5", "arena": "50"}},
	} {
		var hashes [2]uint64
		for i := range hashes {
			config.Bots = 3
			r, eventful := openRoom(t, config), 0
			owner := r.dial(r.reserve("Ada"), config.Game)
			owner.Client, _ = client.New(client.Config{Game: config.Game, Bot: true})
			r.redial(owner)
			for range 20 {
				r.run(time.Second + tick)
				if eventful += min(len(r.recent), 1); i == 0 {
					continue
				}
				w, err := core.Restore(r.game, r.world.Checkpoint())
				if err != nil {
					t.Fatal(err)
				}
				w.Past, w.Emitted, w.Updates = r.history, r.world.Emitted, r.world.Updates // What is on its way to players.
				r.world = w
			}
			if hashes[i] = r.world.Hash(); eventful < 5 {
				t.Errorf("in %s, something happened in only %d seconds", config.Game.Name(), eventful)
			}
		}
		if hashes[0] != hashes[1] {
			t.Errorf("%s came to %x, and to %x with restores", config.Game.Name(), hashes[0], hashes[1])
		}
	}
}
