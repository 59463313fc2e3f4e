//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/remote"
)

const (
	// maxCrowd is as many bots as a server has names for, and more than one process
	// can play at a display's frame rate.
	maxCrowd = 20_000

	// maxBotSeconds, a year, keeps the length of a run inside a time.Duration.
	maxBotSeconds = 365 * 24 * 60 * 60
)

type botsCommand struct {
	URL       string            `default:"http://127.0.0.1:8080" placeholder:"http://HOST:PORT" help:"The server (default: ${default})."`
	Game      string            `placeholder:"NAME" help:"The game to play (default: the first)."`
	Rooms     int               `default:"1" help:"How many rooms to open."`
	Players   int               `default:"4" help:"How many bots join each room."`
	Seconds   float64           `default:"10" help:"How long to measure, once all are playing."`
	Transport remote.Transport  `default:"websocket" enum:"websocket,webtransport" help:"How to connect: websocket or webtransport."`
	Set       map[string]string `mapsep:"none" placeholder:"KEY=VALUE" help:"A setting of the rooms. May be repeated."`
	JSON      bool              `name:"json" help:"Print one JSON object instead of a table."`
	botLogins
}

type botsReport struct {
	Game                 string           `json:"game"`
	Transport            remote.Transport `json:"transport"`
	Rooms                int              `json:"rooms"`
	Players              int              `json:"players"`
	Seconds              float64          `json:"seconds"`
	DownBytesPerClientS  float64          `json:"down_bytes_per_client_s"`
	UpBytesPerClientS    float64          `json:"up_bytes_per_client_s"`
	EntityUpdates        int64            `json:"entity_updates"`
	BytesPerEntityUpdate float64          `json:"bytes_per_entity_update"`
	UpdatesPerClientS    float64          `json:"updates_per_client_s"`
	FramesPerClientS     float64          `json:"frames_per_client_s"`
	LongestGapMS         float64          `json:"longest_gap_ms"`
	Disconnects          int              `json:"disconnects"`
	SeatsLost            int              `json:"seats_lost"`
	Moves                int              `json:"moves"`
}

// Validate is called by the parser.
func (c *botsCommand) Validate() error {
	switch {
	case c.Rooms < 1 || c.Players < 1:
		return errors.New("--rooms and --players must be at least 1")
	case c.Rooms > maxCrowd/c.Players:
		return fmt.Errorf("--rooms times --players must be at most %d", maxCrowd)
	}
	return checkSeconds(c.Seconds, maxBotSeconds)
}

func (c *botsCommand) Run(e *env) error {
	game, err := e.game(c.Game)
	if err != nil {
		return err
	}
	def := core.GameOf(game)
	c.Game = def.Name
	if def.NewBot == nil {
		return fmt.Errorf("%s has no bot: give it one with sametick.Bot", c.Game)
	}
	if _, err := def.ParseSettings(c.Set); err != nil {
		return fmt.Errorf("--set: %w", err)
	}

	login, err := c.credentials(c.Rooms * c.Players)
	if err != nil {
		return err
	}
	crowd := newCrowd(e.ctx, game, c.URL, c.Transport)
	crowd.login = login
	report, err := c.measure(e, crowd)
	crowd.disperse()
	if e.ctx.Err() != nil {
		return errInterrupted
	}
	if err != nil {
		return err
	}
	return printReport(e.stdout, report, c.JSON)
}

func (c *botsCommand) measure(e *env, crowd *crowd) (botsReport, error) {
	if err := c.seat(e, crowd); err != nil {
		return botsReport{}, err
	}
	before, start := crowd.tally(), time.Now()
	length := time.Duration(c.Seconds * float64(time.Second))
	set, finish := e.progress("Playing", int(length/redrawInterval)+1)
	defer finish()
	for over := time.After(length); ; {
		select {
		case <-crowd.ctx.Done():
			return botsReport{}, context.Cause(crowd.ctx)
		case <-time.After(redrawInterval):
			set(int(time.Since(start) / redrawInterval))
		case <-over:
			return c.report(before, crowd.tally(), time.Since(start)), nil
		}
	}
}

// seat returns once every bot is playing.
func (c *botsCommand) seat(e *env, crowd *crowd) error {
	set, finish := e.progress("Joining", c.Rooms*c.Players)
	defer finish()
	for range c.Rooms {
		// Rooms are public and as large as they can be, so that a person can look in.
		party := &party{options: remote.RoomOptions{Game: c.Game, Public: true, Settings: c.Set}}
		for range c.Players {
			if err := crowd.add(func(guest *remote.Guest) error { return party.sit(crowd.ctx, guest) }); err != nil {
				return err
			}
			set(len(crowd.bots))
		}
	}
	return crowd.awaitPlaying()
}

// A tally sums up what bots have seen since they connected.
type tally struct {
	client.Stats
	disconnects, seatsLost, moves int
}

func (t *tally) add(other tally) {
	t.BytesDown += other.BytesDown
	t.BytesUp += other.BytesUp
	t.EntityUpdates += other.EntityUpdates
	t.Snapshots += other.Snapshots
	t.Frames += other.Frames
	t.LongestGap = max(t.LongestGap, other.LongestGap)
	t.disconnects += other.disconnects
	t.seatsLost += other.seatsLost
	t.moves += other.moves
}

// report gives rates for the measured time. Gaps and disconnects count from each bot's arrival.
func (c *botsCommand) report(before, after tally, elapsed time.Duration) botsReport {
	clientSeconds := float64(c.Rooms*c.Players) * elapsed.Seconds()
	down, updates := float64(after.BytesDown-before.BytesDown), after.EntityUpdates-before.EntityUpdates
	report := botsReport{
		Game: c.Game, Transport: c.Transport, Rooms: c.Rooms, Players: c.Players, Seconds: c.Seconds,
		DownBytesPerClientS: down / clientSeconds,
		UpBytesPerClientS:   float64(after.BytesUp-before.BytesUp) / clientSeconds,
		EntityUpdates:       updates,
		UpdatesPerClientS:   float64(after.Snapshots-before.Snapshots) / clientSeconds,
		FramesPerClientS:    float64(after.Frames-before.Frames) / clientSeconds,
		LongestGapMS:        after.LongestGap.Seconds() * 1000,
		Disconnects:         after.disconnects,
		SeatsLost:           after.seatsLost,
		Moves:               after.moves,
	}
	if updates > 0 {
		report.BytesPerEntityUpdate = down / float64(updates)
	}
	return report
}
