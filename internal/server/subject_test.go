package server

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
)

func (r *room) reserveAs(name, subject string) sametick.Player {
	r.t.Helper()
	seat, err := r.JoinAs(r.now, name, subject)
	if err != nil {
		r.t.Fatal(err)
	}
	return seat
}

func TestSubjectsSurviveAResumeWhetherOrNotTheirPlayersHaveConnected(t *testing.T) {
	r := openRoom(t, Config{Seats: 4, Bots: 1})
	longest := strings.Repeat("b", MaxSubjectLength)
	ada := r.dial(r.reserveAs("Ada", "user|ada"), r.rules.Game)
	r.enter("Guest")
	bo := r.reserveAs("Bo", longest)
	r.resume(r.Checkpoint())
	r.resume(r.Checkpoint()) // A room that has moved can move again.
	r.redial(ada)
	r.dial(bo, r.rules.Game)
	r.run(10 * tick)
	var subjects []string
	for _, p := range r.World().Players() {
		subjects = append(subjects, r.World().Subject(p))
	}
	if slices.Sort(subjects); !slices.Equal(subjects, []string{"", "", longest, "user|ada"}) {
		t.Errorf("the subjects are %q", subjects)
	}
}

func TestASubjectThatIsTooLongTakesNoSeat(t *testing.T) {
	r := openRoom(t, Config{})
	if _, err := r.JoinAs(0, "Ada", strings.Repeat("a", MaxSubjectLength+1)); !errors.Is(err, errLongSubject) || len(r.Seats()) > 0 {
		t.Errorf("got %v, and the seats %v", err, r.Seats())
	}
}

func TestClientsAreSentTheSameBytesWithSubjectsAsWithout(t *testing.T) {
	sent := func(subject string) (all []byte) {
		r := openRoom(t, Config{Bots: 1})
		r.dial(r.reserveAs("Ada", subject), r.rules.Game)
		bo := r.dial(r.reserveAs("Bo", subject), r.rules.Game)
		r.vanish(bo)
		for range time.Second / tick {
			bo.up.drain(func(packet []byte) { r.Receive(r.now, bo.down, packet) })
			r.run(tick)
			bo.down.drain(func(packet []byte) {
				all = append(all, packet...)
				bo.Receive(r.now, packet)
			})
			bo.Frame(r.now)
		}
		if got := r.World().Subject(bo.seat); got != subject || len(r.World().Players()) != 3 {
			t.Fatalf("Bo's subject is %q, among the players %v", got, r.World().Players())
		}
		return all
	}
	if !bytes.Equal(sent("user|1234"), sent("")) {
		t.Error("the packets differ")
	}
}
