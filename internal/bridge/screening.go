package bridge

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/playback"
	"github.com/sametick/sametick/internal/tape"
)

// A screening is a replay, and what the page has been told of it. web/replay/reel.ts is the reader.
type screening struct {
	bridge    // with no client
	projector *playback.Projector
	cast      []tape.Occupant
	events    []client.Event
}

// open reports why a file cannot be shown, or an empty text and what the timeline needs.
func (s *screening) open(games []*sametick.Game, data []byte) numbers {
	*s = screening{}
	file, err := tape.Open(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		err = s.load(games, file)
	}
	if s.out.problem(err); err != nil {
		return s.out
	}
	s.out.text(file.Game)
	s.out.text(file.Room)
	s.out.add(float64(file.Began), float64(file.TickRate), float64(file.Moments))
	s.out.problem(file.Flaw)
	s.out.settings(s.game.FormatSettings(s.projector.World.Settings))
	s.out.seats(seatsOf(file.Cast()))
	s.out.count(len(file.Kills))
	for _, kill := range file.Kills {
		s.out.add(float64(kill.Moment), float64(kill.Victim), float64(kill.Killer))
	}
	return s.out
}

func (s *screening) load(games []*sametick.Game, file *tape.File) (err error) {
	i := slices.IndexFunc(games, func(g *sametick.Game) bool { return g.Name() == file.Game })
	if i < 0 {
		return fmt.Errorf("the replay is of %q, and this page has no such game", file.Game)
	}
	s.game = core.GameOf(games[i])
	s.kinds = s.game.Declared()
	s.projector, err = playback.New(file, s.game)
	return err
}

// show reports why a time cannot be shown, or an empty text, the seats if they have changed, the tick and the scene.
func (s *screening) show(time float64, me core.Player, jump bool) numbers {
	p := s.projector
	err := p.Show(time, me, jump)
	s.out = s.out[:0]
	if s.out.problem(err); err != nil {
		return s.out
	}
	if s.out.flag(!slices.Equal(p.Seats, s.cast)) {
		s.cast = slices.Clone(p.Seats)
		s.out.seats(seatsOf(p.Seats))
	}
	s.events = s.events[:0]
	for _, e := range p.Events {
		s.events = append(s.events, client.Event{Name: e.Type.Name, Tick: e.Tick, Value: e.Type.Schema.Box(e.Row)})
	}
	s.out.add(float64(p.World.Tick))
	s.writeScene(p.World, 0, s.events)
	return s.out
}

func seatsOf(occupants []tape.Occupant) (seats []client.Seat) {
	for _, o := range occupants {
		seats = append(seats, client.Seat{Player: sametick.Player(o.Player), Name: o.Name, Bot: o.Bot, Connected: o.Connected})
	}
	return seats
}
