package lobby

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/transport"
)

func (b *tab) floods(to api.Peer, count, size int) {
	for range count {
		b.sends(to, make([]byte, size))
	}
	synctest.Wait()
}

// floodEachOther returns how many packets arrived.
func floodEachOther(tabs []*tab, count, size int) (arrived int) {
	for _, to := range tabs {
		for _, from := range tabs {
			if from != to {
				from.floods(to.Hosting.Peer, count, size)
			}
		}
		arrived += len(to.collects().packets)
	}
	return arrived
}

func TestSignalAndPacketReachOneMemberStampedWithTheirSender(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob, cy := v.trio()
		longest := strings.Repeat("\x01", maxSignal)
		bob.write(websocket.MessageText, []byte(`{"type":"signal","to":1,"from":3,"data":"offer"}`))
		bob.signals(1, longest)
		bob.sends(1, []byte("hello"))
		got := ada.collects()
		if want := []api.MeshMessage{{Type: "signal", From: 2, Data: "offer"}, {Type: "signal", From: 2, Data: longest}}; !slices.Equal(got.texts, want) {
			t.Errorf("Ada's signals are %.40v", got.texts)
		}
		if len(got.packets) != 1 || string(got.packets[0]) != "\x00\x00\x00\x02hello" {
			t.Errorf("Ada's packets are %q", got.packets)
		}
		if got := cy.collects(); len(got.texts)+len(got.packets) > 0 {
			t.Errorf("Cy overheard %+v", got)
		}
	})
}

func TestWhatIsSentToNobodyIsDroppedAndNeverLeavesTheRoom(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		_, bob, cy := v.trio()
		eve := v.hosts("Eve", hostedRoom).connects()
		eve.invites("Absent")
		for to := range api.Peer(4) {
			eve.signals(to, "offer")
			eve.sends(to, []byte("hello"))
		}
		for _, b := range []*tab{eve, bob, cy} {
			if got := b.collects(); len(got.texts)+len(got.packets) > 0 || got.closed {
				t.Errorf("%s got %+v", b.Hosting.Name, got)
			}
		}
	})
}

func TestBadMessageEndsItsSocketWithTheReasonAndKeepsTheSeat(t *testing.T) {
	text := func(message string) func(*tab) {
		return func(b *tab) { b.write(websocket.MessageText, []byte(message)) }
	}
	for _, c := range []struct {
		mention string
		send    func(*tab)
	}{
		{"JSON object", text(`follow me`)},
		{"whole numbers", text(`{"type":"follow","host":-1}`)},
		{`"members": use follow or signal`, text(`{"type":"members"}`)},
		{"limit is 16384", func(b *tab) { b.signals(1, strings.Repeat("a", maxSignal+1)) }},
		{"peer of 4 bytes", func(b *tab) { b.write(websocket.MessageBinary, []byte{1}) }},
		{"packet of 1 to 1150", func(b *tab) { b.floods(1, 1, transport.MaxPacket+1) }},
		{"handshake messages: the limit is 600", func(b *tab) {
			for range textPace.burst + 1 {
				b.signals(99, "offer")
			}
		}},
		{"relayed packets: the limit is 16000", func(b *tab) { b.floods(99, meshPace.burst+1, 1) }},
	} {
		t.Run(c.mention, func(t *testing.T) {
			story(t, func(_ *testing.T, v *venue) {
				ada, bob, _ := v.trio()
				c.send(bob)
				bob.assertDismissed(c.mention)
				ada.assertSees("1:Ada 3:Cy, host 0")
				bob.connects().assertSees("1:Ada 2:Bob 3:Cy, host 0")
			})
		})
	}
}

func TestMessageTooLongToBeASignalIsNotRead(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob, _ := v.trio()
		go bob.write(websocket.MessageText, fmt.Appendf(nil, `{"type":"follow",%*s"host":2}`, maxMeshMessage, ""))
		ada.assertSees("1:Ada 3:Cy, host 0")
		if !bob.collects().closed {
			t.Error("the socket is still open")
		}
	})
}

func TestRelayHoldsEachPairToItsPace(t *testing.T) {
	for size, p := range map[int]pace{1: pairRelay.packets, 1000: pairRelay.bytes} {
		t.Run(p.what, func(t *testing.T) {
			story(t, func(t *testing.T, v *venue) {
				ada, bob, cy := v.trio()
				expect := func(from, to *tab, want int) {
					t.Helper()
					from.floods(to.Hosting.Peer, 1000, size)
					if got := len(to.collects().packets); got != want/size {
						t.Errorf("%s got %d packets from %s, want %d", to.Hosting.Name, got, from.Hosting.Name, want/size)
					}
				}
				expect(ada, bob, p.burst)
				expect(ada, cy, p.burst)
				expect(bob, ada, p.burst)
				ada.link.Reset()
				synctest.Wait()
				expect(ada.connects(), bob, 0)
				pass(time.Second)
				expect(ada, bob, int(p.perSecond))
			})
		})
	}
}

func TestRelayHoldsARoomToItsPaceAndSparesOtherRooms(t *testing.T) {
	for size, p := range map[int]pace{1: roomRelay.packets, 1000: roomRelay.bytes} {
		t.Run(p.what, func(t *testing.T) {
			story(t, func(t *testing.T, v *venue) {
				tabs := []*tab{v.hosts("Eve", hostedRoom).connects()}
				for i := range 5 {
					tabs = append(tabs, tabs[0].invites(fmt.Sprint("Guest ", i)).connects())
				}
				for _, want := range []int{p.burst, int(p.perSecond)} {
					if got := floodEachOther(tabs, 300, size); got != want/size {
						t.Errorf("%d packets were relayed, want %d", got, want/size)
					}
					pass(time.Second)
				}
				ada, bob, _ := v.trio()
				if ada.floods(2, 300, size); len(bob.collects().packets) != 300 {
					t.Error("another room lost packets")
				}
			})
		})
	}
}

func TestRoomsShareWhatTheServerRelays(t *testing.T) {
	for size, p := range map[int]pace{1: serverRelay.packets, 1000: serverRelay.bytes} {
		t.Run(p.what, func(t *testing.T) {
			story(t, func(t *testing.T, v *venue) {
				ada, bob, _ := v.trio()
				di := v.hosts("Di", hostedRoom).connects()
				ed := di.invites("Ed").connects()
				// Other rooms have taken all but 150 packets' worth.
				map[int]allowance{1: v.relay.packets.packets, 1000: v.relay.packets.bytes}[size].limiter.AllowN(time.Now(), p.burst-150*size)
				ada.floods(2, 100, size)
				first := len(bob.collects().packets)
				di.floods(2, 100, size)
				di.signals(2, "offer")
				if second := ed.collects(); first != 100 || len(second.packets) != 50 || len(second.texts) != 1 {
					t.Errorf("one room got %d packets, and the next %d and %d signals", first, len(second.packets), len(second.texts))
				}
				pass(time.Second)
				if di.floods(2, 100, size); len(ed.collects().packets) != 100 {
					t.Error("packets are still dropped a second later")
				}
			})
		})
	}
}

func TestSignalsAreHeldToTheRoomsPaceAndTheServers(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		data := strings.Repeat("a", maxSignal)
		size := len(encode(api.MeshMessage{Type: "signal", From: 1, Data: data}))
		passed := func(from, to *tab, tries int) (count int) {
			for range tries {
				from.signals(2, data)
				count += len(to.collects().texts)
			}
			return count
		}
		ada, bob, _ := v.trio()
		want := roomSignals.bytes.burst / size
		if got := passed(ada, bob, want+2); got != want {
			t.Errorf("a room passed %d signals, want %d", got, want)
		}
		di := v.hosts("Di", hostedRoom).connects()
		v.relay.signals.bytes.limiter.AllowN(time.Now(), serverSignals.bytes.burst-(want+3)*size)
		if got := passed(di, di.invites("Ed").connects(), 5); got != 3 {
			t.Errorf("another room passed %d signals, want the 3 that the server had left", got)
		}
	})
}

func TestSlowReaderHoldsUpNobodyAndCostsBoundedMemory(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob, cy := v.trio()
		slow := ada.invites("Slow").dials()
		for _, b := range []*tab{ada, bob, cy} {
			b.floods(4, 300, 1000)
		}
		for range 40 {
			ada.signals(4, strings.Repeat("a", maxSignal))
		}
		ada.follows(1)
		if ada.floods(2, 10, 1000); len(bob.collects().packets) != 10 {
			t.Error("Bob's packets were held up")
		}

		got := slow.listens().collects()
		// A few more were already on the wire.
		for kind, bytes := range map[string]int{
			"packets": len(got.packets) * (frameCost + peerBytes + 1000), "signals": len(got.texts) * (frameCost + maxSignal),
		} {
			if bytes < maxWaiting*9/10 || bytes > maxWaiting*11/10 {
				t.Errorf("%d bytes of %s waited, want about %d", bytes, kind, maxWaiting)
			}
		}
		slow.assertSees("1:Ada 2:Bob 3:Cy 4:Slow, host 1")
	})
}
