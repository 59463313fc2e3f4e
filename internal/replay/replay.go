// Package replay records a room into a file, and opens, summarises and verifies such files.
//
// A file describes itself, and holds each tick's states and events beside all that caused them. So it
// can be watched after its game's rules have changed, and run again while they have not. Every later
// release opens it. docs/replay-format.md gives the format.
package replay

import (
	"io"
	"strconv"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/tape"
)

// What can be wrong with a file. Look for them with [errors.Is].
var (
	// ErrForeign means that it is no replay at all.
	ErrForeign = tape.ErrForeign
	// ErrNewer means that its format is a later release's.
	ErrNewer = tape.ErrNewer
	// ErrDamaged means that it is not as it was written.
	ErrDamaged = tape.ErrDamaged
	// ErrCut means that it lacks its end, as after a crash or while it is being written.
	ErrCut = tape.ErrCut
)

// A Replay is an open file.
type Replay struct {
	file *tape.File
	size int64
}

// Open checks a file of some size, and reads more of it when asked. A file that is cut or damaged
// opens as far as it is sound, and [Replay.Flaw] says so. It is an error if that is not one tick.
func Open(r io.ReaderAt, size int64) (*Replay, error) {
	file, err := tape.Open(r, size)
	if err != nil {
		return nil, err
	}
	return &Replay{file, size}, nil
}

// Flaw returns nil if the file is whole, and otherwise an [ErrCut] or an [ErrDamaged] that says where it stops.
func (r *Replay) Flaw() error { return r.file.Flaw }

// A Summary is what a file says of its match. Its texts hold no control characters.
type Summary struct {
	Format int    `json:"format"`
	Bytes  int64  `json:"bytes"`
	Game   string `json:"game"`
	Room   string `json:"room"`
	// Began is zero for a simulated match.
	Began   time.Time `json:"began,omitzero"`
	Ticks   int64     `json:"ticks"`
	Seconds float64   `json:"seconds"`
	Seed    uint64    `json:"seed,string"`
	// Settings holds the game's own, and "tick" and "send".
	Settings map[string]string `json:"settings"`
	// Players lists all who were ever in the game, in the order of their coming.
	Players []Player `json:"players"`
	// Events counts each type of event, by name.
	Events map[string]int `json:"events"`
}

// A Player is one who took part. Kills and deaths go by the fields Killer and Victim of an event named killed.
type Player struct {
	Player sametick.Player `json:"player"`
	Name   string          `json:"name"`
	Bot    bool            `json:"bot"`
	Kills  int             `json:"kills"`
	Deaths int             `json:"deaths"`
}

// Summary needs no game.
func (r *Replay) Summary() Summary {
	f := r.file
	s := Summary{
		Format: f.Version, Bytes: r.size, Game: f.Game, Room: f.Room, Seed: f.Seed,
		Ticks: f.Moments, Seconds: float64(f.Moments) / float64(f.TickRate),
		Settings: r.settings(), Players: r.players(), Events: map[string]int{},
	}
	if f.Began != 0 {
		s.Began = time.Unix(f.Began, 0).UTC()
	}
	for i, t := range f.Tables {
		if t.Sort == tape.Event {
			s.Events[t.Name] += f.Counts[i]
		}
	}
	return s
}

func (r *Replay) settings() map[string]string {
	f := r.file
	settings := map[string]string{core.TickSetting: strconv.FormatInt(f.TickRate, 10), core.SendSetting: strconv.FormatInt(f.SendRate, 10)}
	for _, s := range f.Settings {
		settings[s.Name] = s.Value
	}
	return settings
}

func (r *Replay) players() []Player {
	players, places := []Player{}, map[int64]int{}
	for _, o := range r.file.Cast() {
		places[o.Player] = len(players)
		players = append(players, Player{Player: sametick.Player(o.Player), Name: o.Name, Bot: o.Bot})
	}
	for _, kill := range r.file.Kills {
		if i, ok := places[kill.Victim]; ok {
			players[i].Deaths++
		}
		if i, ok := places[kill.Killer]; ok && kill.Killer != kill.Victim {
			players[i].Kills++
		}
	}
	return players
}
