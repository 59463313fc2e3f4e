// Package core is the untyped half of the root package: a game's definition and
// its world, in the form that servers, clients and tools work with.
package core

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"time"
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// MaxSeats bounds a room, whose list of seats goes to every player in it.
	MaxSeats = 1000
	// MaxTickRate keeps a tick longer than the millisecond that clocks are stamped in.
	MaxTickRate = 240
)

// A Policy says how a kind is kept in step.
type Policy uint8

// The policies. The root package describes them.
const (
	Predicted Policy = iota + 1
	Interpolated
	Extrapolated
	Ballistic
	Owned
	InputDriven
)

// Ahead reports whether a player's machine runs its own entities, ahead of the server's clock.
func (p Policy) Ahead() bool { return p == Predicted || p == Owned }

// Present reports whether clients draw entities as they are now, and not as they were a moment ago.
func (p Policy) Present() bool { return p == Extrapolated || p == Ballistic || p == InputDriven }

// Early reports whether a player sees its own entities ahead of the server's clock.
func (p Policy) Early() bool { return p.Ahead() || p == InputDriven }

// A Game is everything that a game's author declared.
type Game struct {
	Name, Title, Blurb        string
	Dir                       string // the folder of the game's Go source
	Seats, TickRate, SendRate int
	LeastTicks, MostTicks     int // the tick rates that a room may have
	Settings                  []Setting
	Published                 []Published
	Kinds                     []*Kind
	Events                    []*EventType
	Requests                  []*RequestType
	Weapons                   []*Weapon
	Journals                  []*JournalType
	Shown                     []*Shown
	Phases                    []string
	PhaseKind                 *Kind // of the one entity that holds the phase; nil if there are none
	Input                     *wire.Schema
	Steps                     []Step
	Configure, OnStart        []func(*World)
	OnJoin, OnLeave           []func(*World, Player)
	NewBot                    func() Brain             // nil if the game has no bot
	Teams                     func(*World, Player) int // nil if it has none

	definition *Game // set in a copy that has a room's rates
	mistakes   []error
	claimed    map[[2]string]bool
}

// A Brain looks at a client's scene and writes the input of its player.
type Brain func(w *World, me Player, input unsafe.Pointer)

// Published is constant data for a game's view.
type Published struct {
	Name  string
	Value any
}

// A Kind is one type of entity.
type Kind struct {
	Index  int
	Name   string
	Policy Policy // as declared; a room may run it under another, unless either is Ballistic
	Schema *wire.Schema
	New    func() unsafe.Pointer
	// Hittable says whether shots can hit an entity now. It is nil for a kind that is never a target.
	Hittable func(data unsafe.Pointer) bool
	Bounds   func(data unsafe.Pointer) (centre geom.Vec3, radius float64)
	// Ended is the event of a Ballistic entity that is despawned before it expires.
	Ended *EventType
	// Weapon is set if the kind is a projectile.
	Weapon *Weapon
	// Vacated is set if the kind is a vehicle, and is told of each player who leaves one.
	Vacated func(w *World, data unsafe.Pointer, by Player)

	Interest

	// The game's own tests, each of which may be nil.
	CheckState  func(w *World, change Change) error
	CheckLaunch func(w *World, by Player, data unsafe.Pointer) error
}

// An EventType is one type of event.
type EventType struct {
	Index  int
	Name   string
	Effect bool // played ahead of time by the player who causes it
	Schema *wire.Schema
}

// A Step is one part of a tick: Drive for each owned entity of Kind, a sweep of a projectile's paths, or else Tick.
type Step struct {
	Index int
	Kind  *Kind
	Drive func(w *World, data, input unsafe.Pointer)
	Sweep *Weapon
	Tick  func(w *World)
	Among *Kind // if set, Tick is what this kind's entities do to each other
}

// GameHandle is the underlying type of sametick.Game. It hides the definition
// from games, while GameOf opens it to the engine.
type GameHandle struct{ game *Game }

// Handle returns a handle on g.
func (g *Game) Handle() *GameHandle { return &GameHandle{g} }

// GameOf returns the definition behind a *sametick.Game.
func GameOf[H ~struct{ game *Game }](h *H) *Game { return GameHandle(*h).game }

// Mistake records an error in the definition, for Check to report.
func (g *Game) Mistake(format string, args ...any) {
	g.mistakes = append(g.mistakes, fmt.Errorf("game %q: %w", g.Name, fmt.Errorf(format, args...)))
}

// Claim records a mistake if something of the same sort already has the name.
func (g *Game) Claim(sort, name string) {
	if g.claimed[[2]string{sort, name}] {
		g.Mistake("%s %q is declared twice: give each a name of its own", sort, name)
	}
	if g.claimed == nil {
		g.claimed = map[[2]string]bool{}
	}
	g.claimed[[2]string{sort, name}] = true
}

// Check returns every mistake in the definition.
func (g *Game) Check() error {
	mistakes := slices.Clone(g.mistakes)
	if g.TickRate < g.LeastTicks || g.TickRate > g.MostTicks {
		mistakes = append(mistakes, fmt.Errorf("game %q: usually ticks at %d, outside its TickRange: make that %d to %d, or widen the range",
			g.Name, g.TickRate, g.LeastTicks, g.MostTicks))
	}
	for _, k := range g.Kinds {
		if err := k.Bears(k.Policy); err != nil {
			mistakes = append(mistakes, fmt.Errorf("game %q: %w", g.Name, err))
		}
		if k.Team != nil && g.Teams == nil {
			mistakes = append(mistakes, fmt.Errorf("game %q: kind %q is VisibleToTeam, but players have no teams: declare them with Teams", g.Name, k.Name))
		}
	}
	return errors.Join(mistakes...)
}

// TicksPerSnapshot returns how many ticks pass between snapshots. Snapshot n
// holds the world at the end of tick n × TicksPerSnapshot.
func (g *Game) TicksPerSnapshot() int64 { return int64(g.TickRate / g.SendRate) }

// SnapshotOf returns the number of the first snapshot that shows a tick.
func (g *Game) SnapshotOf(tick int64) int64 {
	return (tick + g.TicksPerSnapshot() - 1) / g.TicksPerSnapshot()
}

// Declared returns the kinds that the game's author defined.
func (g *Game) Declared() []*Kind {
	return slices.DeleteFunc(slices.Clone(g.Kinds), func(k *Kind) bool { return k == g.PhaseKind })
}

// Whole seconds are converted apart from the rest, since the product for a year would overflow.
const second = int64(time.Second)

// Ticks returns how many whole ticks fit in a duration.
func (g *Game) Ticks(d time.Duration) int64 {
	n, rate := int64(d), int64(g.TickRate)
	return n/second*rate + n%second*rate/second
}

// Duration returns how long a number of ticks takes.
func (g *Game) Duration(ticks int64) time.Duration {
	rate := int64(g.TickRate)
	return time.Duration(ticks/rate*second + ticks%rate*second/rate)
}

// Hash sums up what a client and a server must agree on to understand each other.
// It is the same in every room, whatever its rates.
func (g *Game) Hash() uint64 {
	g = cmp.Or(g.definition, g)
	var w wire.Writer
	w.Blob([]byte(g.Name))
	w.Count(int64(g.TickRate))
	w.Count(int64(g.SendRate))
	w.Count(int64(g.LeastTicks))
	w.Count(int64(g.MostTicks))
	g.Input.Describe(&w)
	for _, k := range g.Kinds {
		w.Blob([]byte(k.Name))
		w.Count(int64(k.Policy))
		w.Bool(k.Vacated != nil)
		w.Bool(k.CheckLaunch != nil)
		w.Bool(k.Weapon != nil)
		k.Schema.Describe(&w)
	}
	for _, e := range g.Events {
		w.Blob([]byte(e.Name))
		w.Bool(e.Effect)
		e.Schema.Describe(&w)
	}
	for _, r := range g.Requests {
		w.Blob([]byte(r.Name))
		r.Schema.Describe(&w)
	}
	for _, weapon := range g.Weapons {
		w.Count(int64(weapon.Rule))
		w.Count(int64(weapon.Targets.Index))
		weapon.Schema.Describe(&w)
	}
	for _, j := range g.Journals {
		w.Blob([]byte(j.Name))
		j.Schema.Describe(&w)
	}
	for _, phase := range g.Phases {
		w.Blob([]byte(phase))
	}
	for _, s := range g.Settings {
		w.Blob([]byte(s.Name))
		w.Signed(int64(s.Min))
		w.Signed(int64(s.Max))
		for _, option := range s.Options {
			w.Blob([]byte(option))
		}
	}
	return hash(w.Bytes())
}

func hash(data []byte) uint64 {
	h := fnv.New64a()
	_, _ = h.Write(data) // A hash never fails to write.
	return h.Sum64()
}
