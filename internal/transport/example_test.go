package transport_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/sametick/sametick/internal/transport"
)

func Example() {
	ctx := context.Background()
	listener, err := transport.Listen(ctx, "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	go func() { _ = listener.Serve(http.HandlerFunc(echo)) }()

	conn, err := transport.DialWebTransport(ctx, "https://"+listener.Addr().String(), listener.Certificates())
	if err != nil {
		log.Fatal(err)
	}
	conn.Send([]byte("ping"))
	packet, err := conn.Receive()
	fmt.Println(string(packet), err)

	conn.Close()
	<-conn.Done()
	listener.Close()
	// Output: ping <nil>
}

// echo serves both transports.
func echo(w http.ResponseWriter, r *http.Request) {
	conn, err := transport.Accept(w, r)
	if err != nil {
		return
	}
	for {
		packet, err := conn.Receive()
		if err != nil {
			return
		}
		conn.Send(packet)
	}
}
