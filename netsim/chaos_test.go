package netsim

import (
	"errors"
	"flag"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/testgame"
)

var schedules = flag.Int("chaos", 0, "how many random schedules to play, from a new seed, in place of the usual few")

// A failure prints the shortest schedule that still fails, and the -rapid.seed that plays it again.
func TestChaosLeavesEveryClientWithTheTruth(t *testing.T) {
	if *schedules > 0 {
		_ = flag.Set("rapid.checks", strconv.Itoa(*schedules))
	} else if flag.Lookup("rapid.seed").Value.String() == "0" {
		_ = errors.Join(flag.Set("rapid.checks", "12"), flag.Set("rapid.seed", "1"))
	}
	rapid.Check(t, func(t *rapid.T) {
		c := startChaos(t)
		t.Repeat(map[string]func(*rapid.T){
			"join": c.join, "leave": c.leave, "reconnect": c.reconnect, "press": c.press, "request": c.request,
			"spawn": c.spawn, "despawn": c.despawn, "change sight": c.changeSight, "record": c.record,
			"change network": c.changeNetwork, "black out": c.blackOut, "stall": c.stall, "": c.pass,
		})
		c.finish()
	})
}

// chaos is a fair, and what is known of each of its players.
type chaos struct {
	*Match
	*fair
	t       *rapid.T
	watched []*watcher
}

func startChaos(t *rapid.T) *chaos {
	c := &chaos{fair: newFair(), t: t}
	c.Match = Start(t, c.Game, Seed(rapid.Uint64().Draw(t, "seed")), FirstTick(rapid.SampledFrom([]int64{0, 1<<32 - 100}).Draw(t, "tick")))
	c.join(t)
	c.join(t)
	return c
}

// pass lets some time go by after each action.
func (c *chaos) pass(t *rapid.T) {
	c.Run(millis(t, "wait", 600))
}

func millis(t *rapid.T, name string, most int) time.Duration {
	return time.Duration(rapid.IntRange(0, most).Draw(t, name+" ms")) * ms
}

func percent(t *rapid.T, name string, most int) float64 {
	return float64(rapid.IntRange(0, most).Draw(t, name+" %")) / 100
}

func spot(t *rapid.T, name string, most int) geom.Vec2 {
	each := rapid.IntRange(-most, most)
	return geom.Vec2{X: float64(each.Draw(t, name+" x")), Y: float64(each.Draw(t, name+" y"))}
}

func (c *chaos) present() []*watcher {
	return slices.DeleteFunc(slices.Clone(c.watched), func(w *watcher) bool { return w.left != 0 })
}

func (c *chaos) someone(t *rapid.T) *watcher {
	present := c.present()
	return present[rapid.IntRange(0, len(present)-1).Draw(t, "player")]
}

func (c *chaos) join(t *rapid.T) {
	if len(c.present()) == 4 {
		t.Skip("the room is full enough")
	}
	c.setup.network = Network{RTT: millis(t, "round trip", 400), Ordered: rapid.Bool().Draw(t, "ordered")}
	if err := c.addPlayer(false); err != nil {
		t.Fatal(err)
	}
	w := &watcher{player: c.players[len(c.players)-1], chaos: c, next: 1}
	w.drew = w.listen
	c.watched = append(c.watched, w)
}

func (c *chaos) leave(t *rapid.T) {
	if len(c.present()) == 1 {
		t.Skip("someone must stay")
	}
	w := c.someone(t)
	w.left = max(c.now, 1)
	w.client.Leave(w.now())
}

func (c *chaos) reconnect(t *rapid.T) {
	w := c.someone(t)
	w.connections++
	w.connect()
}

func (c *chaos) press(t *rapid.T) {
	in := testgame.Input{Move: spot(t, "move", 1), Fire: rapid.Bool().Draw(t, "fire"), Jump: rapid.Bool().Draw(t, "hide")}
	if err := c.someone(t).client.SetInput(in); err != nil {
		t.Fatal(err)
	}
}

func (c *chaos) request(t *rapid.T) {
	w := c.someone(t)
	if w.client.Status() != client.Playing {
		t.Skip("the player is not there to ask")
	}
	w.asked++
	turn := w.asked
	err := w.client.Request(testgame.Deposit{Coins: 1}, func(refusal error) {
		if w.answered++; w.answered != turn {
			c.fail(errors.New("a request was answered out of turn"))
		}
		if refusal == nil {
			w.paid++
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (c *chaos) spawn(t *rapid.T) {
	w, kind := c.World(), rapid.IntRange(0, 3).Draw(t, "kind")
	m := Mover{Pos: spot(t, "at", 2*eyeshot), Vel: spot(t, "velocity", 5)}
	var last sametick.ID
	for range rapid.SampledFrom([]int{1, 10, 80}).Draw(t, "count") {
		switch m.Pos.X++; kind {
		case 0:
			last = c.barrels.ID(w, c.barrels.Spawn(w, Barrel{m}, sametick.Nobody))
		case 1:
			last = c.skaters.ID(w, c.skaters.Spawn(w, Skater{m}, sametick.Nobody))
		case 2:
			last = c.wagons.ID(w, c.wagons.Spawn(w, Wagon{m}, sametick.Nobody))
		default:
			last = c.sparks.ID(w, c.light(w, m.Pos, sametick.Nobody))
		}
	}
	c.toll(w, last)
}

func (c *chaos) despawn(t *rapid.T) {
	w, step := c.World(), rapid.IntRange(1, 3).Draw(t, "one in")
	thin(w, c.barrels, step)
	thin(w, c.skaters, step)
	thin(w, c.wagons, step)
	thin(w, c.sparks, step)
}

// thin despawns some of a kind's entities, but for the players' own.
func thin[T any](w *sametick.World, k sametick.Kind[T], step int) {
	for i, e := range slices.Collect(k.All(w)) {
		if i%step == 0 && k.Owner(w, e) == sametick.Nobody {
			k.Despawn(w, e)
		}
	}
}

func (c *chaos) changeSight(t *rapid.T) {
	w := c.World()
	if s := c.strollers.Of(w, c.someone(t).seat); s != nil {
		s.Pos = spot(t, "to", 2*eyeshot)
		c.strollers.Teleport(w, s)
	}
	for s := range c.skaters.All(w) {
		s.Hidden = !s.Hidden
	}
}

func (c *chaos) record(t *rapid.T) {
	if rapid.Bool().Draw(t, "restart") {
		c.scars.Restart(c.World(), 1)
	}
	for i := range rapid.IntRange(1, 200).Draw(t, "records") {
		c.scars.Add(c.World(), testgame.Scar{At: geom.Vec2{X: float64(i)}})
	}
}

func (c *chaos) changeNetwork(t *rapid.T) {
	c.someone(t).link.Set(Network{
		RTT: millis(t, "round trip", 600), Jitter: millis(t, "jitter", 150), Loss: percent(t, "loss", 35),
		Burst: float64(rapid.IntRange(1, 20).Draw(t, "burst")), Duplicates: percent(t, "duplicates", 50),
		Bandwidth: rapid.SampledFrom([]int{0, 16_000, 4000, 1500}).Draw(t, "bandwidth"),
	})
}

func (c *chaos) blackOut(t *rapid.T) {
	l := c.someone(t).link
	ways := [][]*lane{{&l.up}, {&l.down}, {&l.up, &l.down}}
	c.cut(millis(t, "length", 7000), ways[rapid.IntRange(0, 2).Draw(t, "ways")]...)
}

// stall stops the server or a client, for less than makes a view drop its events.
func (c *chaos) stall(t *rapid.T) {
	length := millis(t, "length", 1500)
	if rapid.Bool().Draw(t, "server") {
		c.stalled = c.now + length
	} else {
		c.someone(t).frozen = c.now + length
	}
	c.Run(length + 2*frame)
}

// finish gives everyone a passable network, and checks what they end with.
func (c *chaos) finish() {
	c.checkQueues(false)
	for _, w := range c.watched {
		w.link.DropWhile(nil)
		w.link.Set(Network{RTT: 100 * ms, Jitter: 20 * ms, Loss: 0.02})
	}
	// What an ordered connection has queued must get through first.
	tolled := c.tolled
	c.RunUntil(func() bool {
		return !slices.ContainsFunc(c.present(), func(w *watcher) bool { return w.next <= tolled+1 || w.client.Status() != client.Playing })
	})
	// So must the silence of anyone whose last word was lost.
	c.RunUntil(func() bool {
		return len(slices.DeleteFunc(c.server.Seats(), func(s server.Seat) bool { return !s.Connected })) == len(c.present())
	})
	c.Run(3 * time.Second)
	c.AssertConverged()
	c.checkQueues(true)
	for _, w := range c.present() {
		w.audit()
	}
	if stats, in := c.server.Stats(), len(c.World().Players()); stats.Malformed+stats.Desyncs > 0 || c.joins-c.leaves != in {
		c.t.Fatalf("%d have joined and %d left a room of %d, which counts %+v", c.joins, c.leaves, in, stats)
	}
}
