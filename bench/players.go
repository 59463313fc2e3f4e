package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/swarm"
	"github.com/sametick/sametick/remote"
)

// frame is that of a common display.
const frame = time.Second / 60

// players is a crowd of Sametick's own clients, played by the swarm's bot.
type players struct {
	ctx     context.Context // done when any of them fails, with its error as the cause
	cancel  context.CancelCauseFunc
	all     []*player
	running sync.WaitGroup
}

type player struct {
	room   int
	client *client.Client
	looks  chan chan scene
	calm   int // frames since one was last drawn past the snapshots

	mu    sync.Mutex
	stats client.Stats
}

// seatPlayers returns once every room of a workload is full, and everyone has drawn it.
func seatPlayers(ctx context.Context, w workload, game *sametick.Game, address string, transport remote.Transport) (*players, error) {
	p := &players{}
	p.ctx, p.cancel = context.WithCancelCause(ctx)
	for room := range w.rooms {
		if err := p.fill(w, room, game, address, transport); err != nil {
			p.stop()
			return nil, err
		}
	}
	if _, err := p.look(); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

func (p *players) fill(w workload, number int, game *sametick.Game, address string, transport remote.Transport) error {
	var room remote.Room
	for range w.players {
		guest, err := remote.Enter(p.ctx, address, fmt.Sprint("player ", len(p.all)+1))
		if err != nil {
			return err
		}
		if room.ID == "" {
			room, err = guest.Create(p.ctx, remote.RoomOptions{Game: game.Name(), Settings: map[string]string{"mobs": strconv.Itoa(w.mobs)}})
		} else {
			_, err = guest.Join(p.ctx, room.ID)
		}
		if err != nil {
			return err
		}
		one := &player{room: number, looks: make(chan chan scene, 1)}
		if one.client, err = client.New(client.Config{Game: game, Bot: true, Seed: rand.Uint64()}); err != nil {
			return err
		}
		p.all = append(p.all, one)
		p.running.Go(func() {
			time.Sleep(rand.N(frame)) // No two displays are in step.
			p.cancel(guest.Play(p.ctx, one.client, remote.PlayOptions{
				Transport: transport, Frame: frame, OnFrame: one.onFrame,
				OnDrop: func(cause error) { p.cancel(fmt.Errorf("a player lost its connection: %w", cause)) },
			}))
		})
	}
	return nil
}

func (p *player) onFrame() {
	stats := p.client.Stats()
	p.mu.Lock()
	if p.calm++; stats.StarvedFrames > p.stats.StarvedFrames {
		p.calm = 0
	}
	p.stats = stats
	p.mu.Unlock()
	// A view that has overrun the snapshots is a guess until they have caught up by its delay.
	if w := p.client.World(); w != nil && len(p.looks) > 0 && time.Duration(p.calm)*frame > 2*core.WorldOf(w).Tuning.ViewDelay {
		<-p.looks <- scene{p.room, core.WorldOf(w).Seen, bodiesOf(w, p.client.Player())}
	}
}

// bodiesOf returns the swarm as a server has it, or as a viewer draws it.
func bodiesOf(w *sametick.World, viewer sametick.Player) (bodies []body) {
	for _, table := range core.WorldOf(w).Tables {
		for _, e := range table {
			if e.Absent {
				continue
			}
			b := reflect.NewAt(e.Kind.Schema.Type, e.Data).Elem().FieldByName("Body").Interface().(swarm.Body)
			own := viewer != sametick.Nobody && sametick.Player(e.Owner) == viewer
			bodies = append(bodies, body{int(e.ID), b.Pos.X, b.Pos.Y, b.Pos.Z, b.Yaw, b.Health, own})
		}
	}
	slices.SortFunc(bodies, func(a, b body) int { return cmp.Compare(a.ID, b.ID) })
	return bodies
}

func (p *players) tallies() (tallies []tally, err error) {
	for _, one := range p.all {
		one.mu.Lock()
		s := one.stats
		one.mu.Unlock()
		if s.Malformed > 0 {
			return nil, fmt.Errorf("a player could not read %d packets", s.Malformed)
		}
		tallies = append(tallies, tally{
			float64(s.BytesDown), float64(s.BytesUp), float64(s.PacketsDown), float64(s.PacketsUp),
			float64(s.Snapshots), float64(s.EntityUpdates), 0,
		})
	}
	return tallies, context.Cause(p.ctx)
}

// look returns each player's next frame that is drawn between two snapshots.
func (p *players) look() (scenes []scene, err error) {
	var answers []chan scene
	for _, one := range p.all {
		answer := make(chan scene, 1)
		answers = append(answers, answer)
		one.looks <- answer
	}
	for _, answer := range answers {
		select {
		case s := <-answer:
			scenes = append(scenes, s)
		case <-p.ctx.Done():
			return nil, context.Cause(p.ctx)
		}
	}
	return scenes, nil
}

func (p *players) stop() {
	p.cancel(nil)
	p.running.Wait()
}
