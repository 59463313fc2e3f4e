// Floor is a server that does no game work. It sends each client packets of a given
// size and rate over package transport, and drops what they send. What it costs is
// the least that any game on these transports can.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/sametick/sametick/internal/transport"
)

type floor struct {
	mu    sync.Mutex
	conns map[*transport.Conn]bool
}

func main() {
	size := flag.Int("size", 100, "bytes in a packet")
	packets := flag.Float64("packets", 30, "packets to each client in a second")
	bursts := flag.Int("bursts", 30, "how many times a second they are sent")
	flag.Parse()

	listener, err := transport.Listen(context.Background(), "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	f := &floor{conns: map[*transport.Conn]bool{}}
	go f.send(make([]byte, *size), *packets/float64(*bursts), time.Second/time.Duration(*bursts))
	fmt.Printf("Open http://%s %s\n", listener.Addr(), strings.Join(listener.Certificates(), " "))
	log.Fatal(listener.Serve(f))
}

func (f *floor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := transport.Accept(w, r)
	if err != nil {
		return // Accept has answered.
	}
	f.mu.Lock()
	f.conns[conn] = true
	f.mu.Unlock()
	for err == nil {
		_, err = conn.Receive()
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.conns, conn)
}

// send serves every client in one wake-up, and makes up for any that it misses, as a room does.
func (f *floor) send(packet []byte, perBurst float64, interval time.Duration) {
	start, sent := time.Now(), 0
	for range time.Tick(interval) {
		due := int(perBurst * float64(time.Since(start)/interval))
		f.mu.Lock()
		for conn := range f.conns {
			for range due - sent {
				conn.Queue(packet)
			}
			conn.Flush()
		}
		f.mu.Unlock()
		sent = due
	}
}
