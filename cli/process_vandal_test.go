//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/transport"
	"github.com/sametick/sametick/remote"
)

// A vandal misuses a server that the test has started, from seats in the bots' room and from outside.
type vandal struct {
	t          *testing.T
	url, room  string
	seats      []api.Ticket // one for each transport
	randomness *rand.ChaCha8
}

func newVandal(t *testing.T, url string) *vandal {
	v := &vandal{t: t, url: url, randomness: rand.NewChaCha8([32]byte{})}
	for _, name := range transports {
		var me api.Identity
		var seat api.Ticket
		v.post("names", "", fmt.Sprintf(`{"name":"Noise by %s"}`, name), &me)
		if v.room == "" {
			v.post("rooms", me.Token, `{"game":"dots"}`, &seat)
		} else {
			v.post("rooms/"+v.room+"/join", me.Token, "", &seat)
		}
		v.room, v.seats = seat.Room.ID, append(v.seats, seat)
	}
	return v
}

func (v *vandal) post(path, token, body string, answer any) {
	r := must(http.NewRequestWithContext(v.t.Context(), http.MethodPost, v.url+"/api/"+path, strings.NewReader(body)))(v.t)
	r.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(answer); err != nil {
		v.t.Fatal(err)
	}
}

func (v *vandal) dial(network string) net.Conn {
	conn := must(new(net.Dialer).DialContext(v.t.Context(), network, strings.TrimPrefix(v.url, "http://")))(v.t)
	v.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (v *vandal) noise(size int) []byte {
	data := make([]byte, size)
	_, _ = v.randomness.Read(data) // It cannot fail.
	return data
}

// stall leaves requests unfinished, and has a player on each transport stop reading, until the test ends.
func (v *vandal) stall() {
	for _, start := range []string{"", "GET / HT", "POST /api/names HTTP/1.1\r\nHost: " + strings.TrimPrefix(v.url, "http://") + "\r\nContent-Length: 99\r\n\r\n{"} {
		for range 20 {
			fmt.Fprint(v.dial("tcp"), start)
		}
	}
	for _, way := range transports {
		p, c := lobbytest.Enter(v.t, v.url, "Deaf by "+string(way)), must(client.New(client.Config{Game: lobbytest.Game()}))(v.t)
		p.Joins(v.room)
		stuck, ended := make(chan struct{}), make(chan error, 1)
		stick := sync.OnceFunc(func() { close(stuck) })
		go func() {
			defer close(ended)
			ended <- p.Play(v.t.Context(), c, remote.PlayOptions{Transport: way, OnFrame: func() {
				if c.Status() == client.Playing {
					stick()
					<-v.t.Context().Done()
				}
			}})
		}()
		v.t.Cleanup(func() { <-ended })
		select {
		case <-stuck:
		case err := <-ended:
			v.t.Fatal(err)
		}
	}
}

// sendGarbage sends noise by every way in, as fast as it can. It is so many packets and not
// for so long, since a busy machine would otherwise leave the bots no processor.
func (v *vandal) sendGarbage() {
	udp := v.dial("udp")
	for i := range 2000 {
		datagram := v.noise(1 + i*7%1400)
		if i%2 == 0 {
			copy(datagram, "\xc0\x00\x00\x00\x01\x08") // It then starts as a handshake does.
		}
		_, _ = udp.Write(datagram) // The system may drop it, as a network would.
	}
	for i := range 50 {
		tcp := v.dial("tcp")
		_, _ = tcp.Write(append(v.noise(1+i*i*20), "\r\n\r\n"...)) // The server need not wait for the end.
		_, _ = io.Copy(io.Discard, tcp)
	}
	for range 200 {
		var refusal api.Refusal
		if v.post("names", "", string(v.noise(100)), &refusal); refusal.Code != "bad_request" {
			v.t.Fatalf("noise was answered with %+v", refusal)
		}
	}
	v.flood(must(transport.DialWebSocket(v.t.Context(), v.url+v.seats[0].Path))(v.t))
	v.flood(must(transport.DialWebTransport(v.t.Context(), strings.Replace(v.url, "http", "https", 1)+v.seats[1].Path, v.seats[1].Certificates))(v.t))
}

// flood sends several times the burst that a lobby allows, unless it is cut off first.
func (v *vandal) flood(conn *transport.Conn) {
	defer func() {
		conn.Close()
		<-conn.Done()
	}()
	for sent := 0; sent < 10_000; {
		if conn.Send(v.noise(1 + sent%200)) {
			sent++
			continue
		}
		select {
		case <-conn.Done():
			return
		case <-time.After(time.Millisecond):
		}
	}
}
