package lobby

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

func (v *venue) adaAndBob() (ada, bob *lobbytest.Player) {
	ada, id := v.adaHosts()
	bob = v.enter("Bob")
	bob.Joins(id)
	bob.Plays(v.dots, remote.WebSocket)
	return ada, bob
}

func TestChatArrivesAsItWasWrittenOrIsRefusedWithTheCause(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob := v.adaAndBob()
		for line, cause := range map[string]string{
			strings.Repeat("a", 1<<20): "the limit is 200", "a\x00b": "control", "\x1b[2J": "control", "a\u202eb": "control",
		} {
			if err := bob.Says(line); !strings.Contains(code(err), cause) {
				t.Errorf("%.20q gave %v, want it to mention %q", line, err, cause)
			}
		}
		said := []string{`<script>a()</script> &amp;`, "שלום\u200f!", "👩‍🚀 %s {{.}}"}
		if err := bob.Says(said...); err != nil {
			t.Fatal(err)
		}
		pass(time.Second)
		var heard []string
		for _, line := range ada.Sees().Chat {
			heard = append(heard, line.Text)
		}
		if !slices.Equal(heard, said) {
			t.Errorf("Ada heard %q, want %q", heard, said)
		}
	})
}

func TestFloodOfChatReachesOthersAsATrickle(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		const seconds, burst = 3, 5
		ada, bob := v.adaAndBob()
		for range seconds {
			if err := bob.Says(slices.Repeat([]string{"spam"}, 500)...); err != nil {
				t.Fatal(err)
			}
			assertPlaysOn(t, ada)
		}
		if heard := len(ada.Sees().Chat); heard < burst || heard > burst+seconds {
			t.Errorf("Ada heard %d lines in %d s", heard, seconds)
		}
	})
}
