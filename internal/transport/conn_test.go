package transport

import (
	"bytes"
	"errors"
	"net"
	"os"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	goleak.VerifyTestMain(m)
}

// A slowPeer takes a packet only when the test receives it from taken.
type slowPeer struct {
	taken   chan []byte
	aborted chan struct{}
	once    sync.Once
}

func connToSlowPeer() (*Conn, *slowPeer) {
	peer := &slowPeer{taken: make(chan []byte), aborted: make(chan struct{})}
	return newConn(peer, true), peer
}

func (p *slowPeer) read() ([]byte, error) {
	<-p.aborted
	return nil, net.ErrClosed
}

func (p *slowPeer) write(packet []byte) error {
	select {
	case p.taken <- packet:
		return nil
	case <-p.aborted:
		return net.ErrClosed
	}
}

func (p *slowPeer) farewell() {}

func (p *slowPeer) abort() { p.once.Do(func() { close(p.aborted) }) }

func TestPeerThatStopsReadingNeverBlocksSendAndIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, _ := connToSlowPeer()
		start, accepted := time.Now(), 0
		for range 10 * sendQueue {
			if conn.Send([]byte("snapshot")) {
				accepted++
			}
			synctest.Wait()
		}
		if accepted != sendQueue+1 || time.Since(start) != 0 {
			t.Errorf("accepted %d packets in %v, want a queue's worth and the one being written, at once", accepted, time.Since(start))
		}
		if _, err := conn.Receive(); !errors.Is(err, net.ErrClosed) || time.Since(start) != stallLimit {
			t.Errorf("Receive gave %v after %v, want a closed connection after %v", err, time.Since(start), stallLimit)
		}
	})
}

func TestQuietConnectionIsNotMistakenForAStalledOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, peer := connToSlowPeer()
		defer conn.Close()
		conn.Send([]byte("one"))
		<-peer.taken
		select {
		case <-peer.aborted:
			t.Error("the connection was dropped with nothing left to write")
		case <-time.After(10 * stallLimit):
		}
	})
}

func TestCloseGivesUpOnAPeerThatDoesNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, _ := connToSlowPeer()
		conn.Send([]byte("goodbye"))
		start := time.Now()
		conn.Close()
		if conn.Send([]byte("late")) {
			t.Error("Send accepted a packet after Close")
		}
		<-conn.Done()
		if waited := time.Since(start); waited != closeLimit {
			t.Errorf("closing took %v, want %v", waited, closeLimit)
		}
	})
}

func TestSendCopiesItsPacketAndRefusesALongOne(t *testing.T) {
	conn, peer := connToSlowPeer()
	defer conn.Close()
	if conn.Send(make([]byte, MaxPacket+1)) {
		t.Error("Send accepted a packet past MaxPacket")
	}
	packet := []byte("first")
	conn.Send(packet)
	copy(packet, "other")
	if got := <-peer.taken; !bytes.Equal(got, []byte("first")) {
		t.Errorf("the peer got %q", got)
	}
}
