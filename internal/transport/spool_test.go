package transport

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

// spoolToPipe returns a spool whose peer takes bytes only as the test reads them.
func spoolToPipe(t *testing.T) (s *spool, peer net.Conn, failed chan struct{}) {
	near, peer := net.Pipe()
	t.Cleanup(func() { _ = peer.Close() })
	failed = make(chan struct{})
	return newSpool(near, func() { close(failed) }), peer, failed
}

func TestSpoolTakesABoundedBacklogAtOnceAndDropsAPeerThatNeverReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _, failed := spoolToPipe(t)
		start, accepted := time.Now(), 0
		for range 10 * sendQueue {
			if s.add(nil, make([]byte, MaxPacket)) {
				accepted++
			}
			s.flush()
		}
		if accepted != sendQueue || time.Since(start) != 0 {
			t.Errorf("accepted %d packets in %v, want %d at once", accepted, time.Since(start), sendQueue)
		}
		if <-failed; time.Since(start) != stallLimit {
			t.Errorf("it failed after %v, want %v", time.Since(start), stallLimit)
		}
	})
}

func TestSpoolKeepsAPeerThatReadsSlowlyAndOneThatIsQuiet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, peer, failed := spoolToPipe(t)
		s.add(nil, make([]byte, 3*spoolStep))
		s.flush()
		for range 3 {
			time.Sleep(stallLimit - time.Second)
			if _, err := io.ReadFull(peer, make([]byte, spoolStep)); err != nil {
				t.Fatal(err)
			}
		}
		select {
		case <-failed:
			t.Error("the connection was dropped with nothing left to write")
		case <-time.After(10 * stallLimit):
		}
	})
}

func TestSpoolDropsAPeerThatPingsAndNeverReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _, failed := spoolToPipe(t)
		if _, err := s.Write(make([]byte, spoolLimit)); err != nil {
			t.Fatal(err)
		}
		synctest.Wait() // A write to the socket is now stuck, and will fail too.
		if _, err := s.Write([]byte{0}); !errors.Is(err, errBacklog) {
			t.Errorf("a write past the limit gave %v", err)
		}
		<-failed
		synctest.Wait()
		if _, err := s.Write([]byte{0}); !errors.Is(err, errBacklog) {
			t.Errorf("the cause became %v", err)
		}
	})
}

func TestClosingASpoolDeliversItsLastWordsOrGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, peer, _ := spoolToPipe(t)
		_, _ = s.Write([]byte("goodbye"))
		go func() { _ = s.Close() }()
		time.Sleep(closeLimit / 2)
		if got, _ := io.ReadAll(peer); string(got) != "goodbye" {
			t.Errorf("the peer got %q", got)
		}

		s, _, _ = spoolToPipe(t)
		_, _ = s.Write([]byte("goodbye"))
		start := time.Now()
		if _ = s.Close(); time.Since(start) != closeLimit {
			t.Errorf("closing took %v, want %v", time.Since(start), closeLimit)
		}
	})
}

func TestQueuedPacketsOfEveryLengthArriveAfterAFlushOrAClose(t *testing.T) {
	sizes := []int{1, longFrame - 1, longFrame, 256, MaxPacket}
	overBoth(t, func(t *testing.T, near, far *Conn) {
		for _, release := range []func(){far.Flush, far.Close} {
			for _, size := range sizes {
				far.Queue(bytes.Repeat([]byte{byte(size)}, size))
			}
			release()
			for _, size := range sizes {
				expect(t, near, bytes.Repeat([]byte{byte(size)}, size))
			}
		}
	})
}

func TestEveryPacketTakenArrivesInOrderThroughAFullSocket(t *testing.T) {
	overEachSocket(t, func(t *testing.T, near, far *Conn) {
		numbered := func(n uint32) []byte { return binary.BigEndian.AppendUint32(make([]byte, MaxPacket-4), n) }
		var sent, received uint32
		for range 2 {
			for far.Send(numbered(sent)) {
				sent++
			}
			for ; received < sent; received++ {
				expect(t, near, numbered(received))
			}
		}
	})
}

func TestSendingOnAServersWebSocketAllocatesNothing(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux writes without a goroutine")
	}
	_, far := serve(t).connect(t, overWebSocket)
	packet := make([]byte, 30)
	if allocations := testing.AllocsPerRun(100, func() { far.Send(packet) }); allocations != 0 {
		t.Errorf("%v allocations a packet", allocations)
	}
}

func TestAServersWebSocketIsWrittenByTheSenderItself(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux writes without a goroutine")
	}
	overEachSocket(t, func(t *testing.T, _, far *Conn) {
		s := far.carrier.(spooled)
		for range 100 {
			if far.Send(make([]byte, 30)); s.waiting()+s.under.waiting() > 0 {
				t.Fatal("a packet was left for another goroutine")
			}
		}
	})
}
