package bridge

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/testgame"
)

type (
	Lamp struct {
		Level float64 `net:"axis"`
		Warm  sametick.Timer
	}
	Clicked struct {
		Loudness int `net:"max=9"`
	}
	Darken struct {
		Seconds int `net:"max=9"`
	}
	dimmer struct {
		Level float64 `net:"axis"`
		Click bool
	}
)

func lamps() *sametick.Game { return lampsUnder(sametick.Predicted, 1) }

func lampsUnder(policy sametick.Policy, brightness float64) *sametick.Game {
	g := sametick.NewGame("lamps")
	g.Choice("tint", "Tint", "red")
	kind, clicks := sametick.Define[Lamp](g, policy), sametick.DefineEffect[Clicked](g)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { kind.Spawn(w, Lamp{}, p) })
	sametick.Drive(kind, func(w *sametick.World, lamp *Lamp, in dimmer) {
		lamp.Level = in.Level * brightness
		if in.Click && lamp.Warm.Ready(w) {
			lamp.Warm.Start(w, 3*time.Second)
			clicks.Emit(w, Clicked{7})
		}
	})
	g.Phase("day")
	night := g.Phase("night")
	sametick.DefineRequest(g, func(w *sametick.World, _ sametick.Player, d Darken) error {
		if night.Active(w) {
			return errors.New("it is dark already")
		}
		night.Enter(w, time.Duration(d.Seconds)*time.Second)
		return nil
	})
	return g
}

// A pipe holds the packets that are on their way in one direction.
type pipe struct{ packets [][]byte }

func (p *pipe) Send(packet []byte) bool {
	p.packets = append(p.packets, slices.Clone(packet))
	return true
}
func (*pipe) Ordered() bool { return true }
func (*pipe) Close()        {}

func (p *pipe) take() [][]byte {
	packets := p.packets
	p.packets = nil
	return packets
}

// A table is a bridge and a server, on virtual time.
type table struct {
	*bridge
	t        *testing.T
	server   *server.Server
	player   sametick.Player
	up, down *pipe
	now      time.Duration
}

func sit(t *testing.T, served *sametick.Game) *table {
	t.Helper()
	s := &table{t: t}
	s.seat(lamps(), served)
	return s
}

func (s *table) seat(built, served *sametick.Game) {
	t := s.t
	t.Helper()
	var err error
	if s.bridge, err = open([]*sametick.Game{built}, built.Name()); err != nil {
		t.Fatal(err)
	}
	if s.server, err = server.New(0, server.Config{Game: served}); err != nil {
		t.Fatal(err)
	}
	if s.player, err = s.server.Join(0, "Zoë🎯"); err != nil {
		t.Fatal(err)
	}
	s.connect()
}

func (s *table) connect() {
	s.up, s.down = &pipe{}, &pipe{}
	if err := s.server.Connect(s.now, s.player, s.down); err != nil {
		s.t.Fatal(err)
	}
	s.client.Connect(s.now, s.up)
}

// play runs a second of frames with one input, and returns their reports.
func (s *table) play(input ...float64) []report {
	var reports []report
	for end := s.now + time.Second; s.now < end; {
		reports = append(reports, read(s.t, s.step(input)))
	}
	return reports
}

// step runs one frame.
func (s *table) step(input []float64) numbers {
	s.now += time.Second / 60
	for _, packet := range s.up.take() {
		s.server.Receive(s.now, s.down, packet)
	}
	s.server.Advance(s.now)
	for _, packet := range s.down.take() {
		s.client.Receive(s.now, packet)
	}
	return s.frame(s.now, input)
}

// A report is what the page would read of the lamps game.
type report struct {
	state                          int
	problem, directions            string
	chat, names, settings, answers []string
	repairs                        []string
	room                           []float64 // its owner, its phase, and the seconds left of that
	lamps, clicks                  [][]float64
}

type reader struct{ numbers }

func (r *reader) take(n int) []float64 {
	taken := slices.Clone(r.numbers[:n])
	r.numbers = r.numbers[n:]
	return taken
}

func (r *reader) whole() int { return int(r.take(1)[0]) }

func (r *reader) words() string {
	var text []rune
	for _, point := range r.take(r.whole()) {
		text = append(text, rune(point))
	}
	return string(text)
}

func read(t *testing.T, n numbers) report {
	t.Helper()
	r := reader{n}
	got := report{state: int(r.take(6)[0]), problem: r.words(), directions: r.words()}
	for range r.whole() {
		got.repairs = append(got.repairs, r.words())
	}
	for range r.whole() {
		got.chat = append(got.chat, r.words()+": "+r.words())
	}
	for range r.whole() {
		got.answers = append(got.answers, r.words())
	}
	for range r.whole() { // A flag reads as a list of none or one.
		for range r.whole() {
			r.take(1)
			got.names = append(got.names, r.words())
			r.take(2)
		}
	}
	for range r.whole() {
		for range r.whole() {
			got.settings = append(got.settings, r.words()+"="+r.words())
		}
	}
	for range r.whole() {
		got.room = r.take(3)
		for range r.whole() {
			got.lamps = append(got.lamps, r.take(5))
		}
		for range r.whole() {
			got.clicks = append(got.clicks, r.take(3))
		}
	}
	if len(r.numbers) > 0 {
		t.Fatalf("the report has %v left over", r.numbers)
	}
	return got
}

func gather[T any](reports []report, part func(report) []T) []T {
	var all []T
	for _, r := range reports {
		all = append(all, part(r)...)
	}
	return all
}

func TestInputComesBackAsStateWithTimersInSeconds(t *testing.T) {
	s := sit(t, lamps())
	s.play()
	reports := s.play(-1, 1)

	last := reports[len(reports)-1]
	if last.state != playing || len(last.lamps) != 1 {
		t.Fatalf("after two seconds the page is told %+v", last)
	}
	if owner, level, warm := last.lamps[0][1], last.lamps[0][3], last.lamps[0][4]; owner != float64(s.player) ||
		level != -1 || warm < 1.9 || warm > 2.1 {
		t.Errorf("the lamp is %v; want the player's, at level -1, with 2 of its 3 seconds left", last.lamps[0])
	}
	clicks := gather(reports, func(r report) [][]float64 { return r.clicks })
	if len(clicks) != 1 || !slices.Equal(clicks[0], []float64{0, 0, 7}) {
		t.Errorf("the events are %v; want one click, not denied, of loudness 7", clicks)
	}
}

func TestTheRoomIsToldOnceEvenAcrossAReconnection(t *testing.T) {
	s := sit(t, lamps())
	reports := s.play()
	s.connect()
	reports = append(reports, s.play()...)

	if names := gather(reports, func(r report) []string { return r.names }); !slices.Equal(names, []string{"Zoë🎯"}) {
		t.Errorf("the page was told of the players %q", names)
	}
	if settings := gather(reports, func(r report) []string { return r.settings }); !slices.Equal(slices.Sorted(slices.Values(settings)), []string{"send=30", "tick=60", "tint=red"}) {
		t.Errorf("the page was told of the settings %q", settings)
	}
}

func TestChatIsHeardOrRefusedWithAReason(t *testing.T) {
	s := sit(t, lamps())
	s.play()
	if refusal := (&reader{s.say(strings.Repeat("x", 201))}).words(); !strings.Contains(refusal, "200") {
		t.Errorf("an overlong line got the answer %q", refusal)
	}
	if refusal := (&reader{s.say("שלום")}).words(); refusal != "" {
		t.Errorf("a good line was refused: %s", refusal)
	}
	if chat := gather(s.play(), func(r report) []string { return r.chat }); !slices.Equal(chat, []string{"Zoë🎯: שלום"}) {
		t.Errorf("the page heard %q", chat)
	}
}

func TestThePageLearnsHowAMatchEnds(t *testing.T) {
	silent := sit(t, lamps())
	silent.play()
	if got := read(t, silent.poll(time.Minute)); got.state != lost || got.lamps != nil {
		t.Errorf("after a minute's silence a poll reports %+v", got)
	}

	closed := sit(t, lamps())
	closed.play()
	closed.server.Close(closed.now, "closing time")
	if got := closed.play()[0]; got.state != ended || got.problem != "closing time" {
		t.Errorf("a closed room reports %+v", got)
	}

	moved := sit(t, lamps())
	moved.play()
	moved.server.Move(moved.now, map[sametick.Player]string{1: "next door"})
	if got := moved.play()[0]; got.state != lost || got.directions != "next door" {
		t.Errorf("a room that has moved reports %+v", got)
	}

	other := lamps()
	other.Rates(30, 30)
	if got := sit(t, other).play()[30]; got.state != mismatched {
		t.Errorf("another version of the game reports %+v", got)
	}
}

func TestAnUnknownGameIsNamed(t *testing.T) {
	if _, err := open([]*sametick.Game{lamps()}, "chess"); err == nil || !strings.Contains(err.Error(), `"chess"`) {
		t.Errorf("got %v", err)
	}
}

func TestARequestIsAnsweredInTheReportThatShowsItsOutcome(t *testing.T) {
	s := sit(t, lamps())
	s.play()
	for _, ask := range []struct {
		seconds float64
		problem string
	}{{10, "field Seconds is 10, outside 0 to 9"}, {5, ""}, {2, ""}} {
		r := reader{s.request(0, []float64{ask.seconds})}
		if got := r.words(); !strings.Contains(got, ask.problem) || (got == "") != (ask.problem == "") {
			t.Errorf("asking for %v got %q", ask.seconds, got)
		}
	}
	reports := s.play()
	answered := reports[slices.IndexFunc(reports, func(r report) bool { return r.answers != nil })]
	owner, phase, left := answered.room[0], answered.room[1], answered.room[2]
	if answers := gather(reports, func(r report) []string { return r.answers }); !slices.Equal(answers, []string{"", "it is dark already"}) ||
		owner != float64(s.player) || phase != 1 || left < 4.8 || left > 5 {
		t.Errorf("the answers are %q, with the room as %v", answers, answered.room)
	}
}

func TestAShownListIsWrittenOnlyWhenItsJournalChanges(t *testing.T) {
	s := &table{t: t}
	g := testgame.NewGlade()
	s.seat(g.Game, g.Game)
	shown := func() (lists [][]float64) {
		for range 60 {
			// The glade's list has one scar, and ends the report.
			if n := s.step(nil); s.client.World() != nil && n[len(n)-1] != 0 {
				lists = append(lists, slices.Clone(n[len(n)-4:]))
			}
		}
		return lists
	}
	g.Scars.Restart(s.server.World(), 7)
	first := shown()
	g.Scars.Add(s.server.World(), testgame.Scar{At: geom.Vec2{X: 2, Y: 3}})
	changed, quiet := shown(), shown()
	s.connect()
	got := [][][]float64{first, changed, quiet, shown()}
	if want := [][][]float64{{{1, 1, 0, 7}}, {{1, 1, 2, 3}}, nil, {{1, 1, 2, 3}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("at first, after a change, after none and after coming back: got %v, want %v", got, want)
	}
}

func TestAPageWithOtherRulesThanItsServerIsToldWhatDiffered(t *testing.T) {
	s := &table{t: t}
	s.seat(lampsUnder(sametick.InputDriven, 1), lampsUnder(sametick.InputDriven, -1))
	var found []string
	for _, r := range s.play(1, 0) {
		found = append(found, r.repairs...)
	}
	if len(found) == 0 || !strings.HasSuffix(found[0], "field Level is 1 on the client and -1 on the server") {
		t.Errorf("the page was told %q", found)
	}
}
