package transport

import (
	"errors"
	"net"
	"os"
	"strings"
	"testing"
	"time"
)

func TestOneAddressHasOnlySoManyConnectionsOfBothSorts(t *testing.T) {
	s := serve(t, func(l *Listener) { l.census.mostEach = 2 })
	near, far := s.connect(t, overWebSocket)
	s.connect(t, overWebTransport)
	for want, dial := range map[string]dialer{"one address may have 2 connections": overWebSocket, "too many connections": overWebTransport} {
		if _, err := dial(t.Context(), s); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %q", err, want)
		}
	}
	// QUIC may repeat its first packet, and be refused again.
	if refused := s.Refused(); refused["too_many_connections"] < 2 || refused["server_full"] != 0 {
		t.Errorf("the refusals were counted as %v", refused)
	}
	near.Close()
	far.Close()
	<-far.Done()
	s.connect(t, overWebSocket)
}

func TestRefusedConnectionsThatSayNothingAreClosed(t *testing.T) {
	s := serve(t, func(l *Listener) { l.census.most = 0 })
	var sockets []net.Conn
	for range 2 * maxRefusals {
		socket, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		defer socket.Close()
		sockets = append(sockets, socket)
	}
	for _, socket := range sockets {
		_ = socket.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := socket.Read(make([]byte, 1)); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("it gave %v, want a close", err)
		}
	}
	if refused := s.Refused(); refused["server_full"] != len(sockets) {
		t.Errorf("%d refusals were counted as %v", len(sockets), refused)
	}
}

func TestTheCensusHoldsItsLimitsAndForgetsThoseWhoHaveLeft(t *testing.T) {
	c := newCensus()
	var leaves []func()
	for i := 0; ; i++ {
		leave, refused := c.admit(&net.TCPAddr{IP: net.IPv4(192, 0, 2, byte(len(leaves)/maxAddressConnections)), Port: i})
		if refused != nil {
			break
		}
		if leaves = append(leaves, leave); len(leaves) == maxAddressConnections {
			if _, refused := c.admit(&net.UDPAddr{IP: net.IP{192, 0, 2, 0}}); refused == nil || refused.Code != "too_many_connections" {
				t.Fatalf("one past an address's limit got %v", refused)
			}
		}
	}
	for _, leave := range leaves {
		leave()
		leave()
	}
	if len(leaves) != maxConnections || c.total != 0 || len(c.each) != 0 {
		t.Errorf("%d were admitted, and %d from %d addresses are still counted", len(leaves), c.total, len(c.each))
	}
}
