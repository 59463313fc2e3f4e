package netsim

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
)

const (
	usualFrameRate = 60
	// maxFrameRate is far beyond any screen, for tests that look between frames.
	maxFrameRate = 10_000
	// hiddenPoll is how often a browser runs the timers of a hidden tab.
	hiddenPoll = time.Second
	// foldEvery is how many frames pass between tidyings of a player's ledger.
	foldEvery = 600
)

// A player is a client, with the machine that it runs on.
type player struct {
	match    *Match
	client   *client.Client
	seat     sametick.Player
	link     *Link
	down, up *conn       // the server's end of the connection, and the client's
	world    *core.World // the scene that is being watched
	hosted

	origin   time.Duration // of its clock
	drift    time.Duration // how much its clock gains in a second
	interval time.Duration // between frames
	hidden   time.Duration // until when it draws no frames
	frozen   time.Duration // until when it does not run at all

	events      []client.Event
	ledger      ledger
	began, left time.Duration // when it began to count, and when a test had it leave, or 0
	atStart     client.Stats
	delay       float64 // the sum over frames of the age of what was drawn, in ticks
	frames      int
	disconnects int
	drew        func() // if set, is called after each frame
}

func (m *Match) addPlayer(bot bool) error { return m.addClient(bot, (*player).enter) }

func (m *Match) addClient(bot bool, enter func(p *player, i int) error) error {
	s, i := m.setup, len(m.players)
	random := rand.New(rand.NewPCG(s.seed, uint64(i)))
	p := &player{
		match: m, link: &Link{match: m, network: s.network, random: random}, ledger: newLedger(m.game),
		origin: time.Duration(random.Int64N(int64(time.Hour))), interval: time.Second / time.Duration(s.frameRate),
	}
	var err error
	if p.client, err = client.New(client.Config{Game: m.rules, Bot: bot, Seed: random.Uint64()}); err != nil {
		return err
	}
	if err := enter(p, i); err != nil {
		return err
	}
	m.at(m.now+time.Duration(random.Int64N(int64(p.interval))), p.frame)
	m.players = append(m.players, p)
	return nil
}

func nameOf(i int) string { return fmt.Sprintf("Player %d", i+1) }

func (p *player) enter(i int) (err error) {
	if p.match.setup.hosted {
		return p.startMember(i)
	}
	subject := ""
	if i < len(p.match.setup.subjects) {
		subject = p.match.setup.subjects[i]
	}
	if p.seat, err = p.match.server.JoinAs(p.match.now, nameOf(i), subject); err == nil {
		p.connect()
	}
	return err
}

func (p *player) startCounting() {
	p.began, p.atStart, p.delay, p.frames = p.match.now, p.client.Stats(), 0, 0
	p.link.down.waits, p.link.up.waits = waits{}, waits{}
}

func (p *player) now() time.Duration {
	now := p.match.now
	return p.origin + now + time.Duration(now.Milliseconds())*p.drift/1000
}

// connect dials the seat, as a page does at first and after losing the server.
func (p *player) connect() {
	m := p.match
	down, up := &conn{link: p.link, way: &p.link.down}, &conn{link: p.link, way: &p.link.up}
	down.deliver = m.heldUntil(&p.frozen, func(packet []byte) {
		if p.down == down {
			p.receive(packet)
		}
	})
	up.deliver = m.heldUntil(&m.stalled, func(packet []byte) { m.server.Receive(m.now, down, packet) })
	if p.down != nil {
		m.server.Disconnect(m.now, p.down)
	}
	p.down, p.up = down, up
	if m.server.Connect(m.now, p.seat, down) != nil {
		p.client.Leave(p.now())
		return
	}
	p.client.Connect(p.now(), up)
}

func (p *player) receive(packet []byte) {
	if p.link.watch != nil {
		p.link.watch(packet)
	}
	p.client.Receive(p.now(), packet)
}

func (p *player) frame() {
	m := p.match
	switch {
	case p.crashed:
		return
	case m.now < p.frozen:
		m.at(p.frozen+p.interval, p.frame)
		return
	case m.now < p.hidden:
		p.client.Poll(p.now())
		m.at(min(m.now+hiddenPoll, p.hidden), p.frame)
	default:
		p.draw()
		m.at(m.now+p.interval, p.frame)
	}
	if p.client.Status() != client.Lost || p.redialled {
		return
	}
	if p.client.World() != nil {
		p.disconnects++
	}
	if p.redialled = p.member != nil; p.redialled {
		p.member.Redial()
	} else {
		p.connect()
	}
}

func (p *player) draw() {
	m := p.match
	if p.world != nil {
		p.world.HeldAt = m.world.HeldAt
	}
	if p.client.Frame(p.now()); p.drew != nil {
		p.drew()
	}
	if see := m.setup.eachFrame; see != nil && m.began > 0 && !m.world.Held() {
		see(slices.Index(m.players, p), p.client)
	}
	if m.t != nil { // Only a test can ask for them.
		p.events = append(p.events, p.client.Events()...)
	}
	for _, e := range p.client.Events() {
		p.ledger.got(e)
	}
	if p.frames%foldEvery == 0 {
		p.ledger.fold(m.world.Tick - m.game.Ticks(2*lookBack))
	}
	if m.setup.hosted {
		p.remember(p.client.Events())
	}
	scene := p.client.World()
	if scene == nil || p.client.Status() == client.Ended || p.behind {
		return
	}
	if w := core.WorldOf(scene); w != p.world {
		p.world, w.OnShot, w.OnEmit = w, m.shots.fired, p.ledger.predicted
	}
	sinceTick := float64(m.now-m.ticked) * float64(m.game.TickRate) / float64(time.Second)
	p.delay += float64(m.world.Tick) - p.world.Seen + sinceTick
	p.frames++
}
