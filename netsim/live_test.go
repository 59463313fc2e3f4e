package netsim_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestALiveMatchMovesByAsLittleAsItIsAsked(t *testing.T) {
	live, err := netsim.Open(sametick.NewGame("empty"), netsim.Players(1), netsim.FrameRate(200), netsim.Set("tick", "50"))
	if err != nil {
		t.Fatal(err)
	}
	tick, frames, since := live.World().Tick(), live.Client(0).Stats().Frames, live.SinceTick()
	for i := range int64(20) {
		if err := live.Run(5 * time.Millisecond); err != nil {
			t.Fatal(err)
		}
		passed := time.Duration(live.World().Tick()-tick)*20*time.Millisecond + live.SinceTick() - since
		if drawn := live.Client(0).Stats().Frames - frames; drawn != i+1 || passed != time.Duration(i+1)*5*time.Millisecond {
			t.Fatalf("after %d steps of 5 ms, %d frames are drawn and the server is %v on", i+1, drawn, passed)
		}
	}
}

func TestALiveMatchReturnsWhatWentWrong(t *testing.T) {
	if _, err := netsim.Open(nil); err == nil || !strings.Contains(err.Error(), "no game") {
		t.Errorf("opening no game gave %v", err)
	}
	live, err := netsim.Open(sametick.NewGame("empty"), netsim.Players(1))
	if err != nil {
		t.Fatal(err)
	}
	live.Link(0).Set(netsim.Network{Loss: 2})
	if err := live.Run(0); err == nil || !strings.Contains(err.Error(), "the loss cannot be 2") {
		t.Errorf("an impossible network gave %v", err)
	}
}
