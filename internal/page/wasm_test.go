package page

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/andybalholm/brotli"
)

// The browser tests hold the size of our own program, which is slow to compress under the race detector.
func TestTheProgramIsServedInTheBestCodingThatABrowserTakes(t *testing.T) {
	site, err := newProject(t, "export default () => 1;").build()
	if err != nil {
		t.Fatal(err)
	}
	address, plain := asset(crawl(t, site), "game.wasm")
	for accepted, want := range map[string]string{"gzip, deflate, br, zstd": "br", "gzip, deflate": "gzip", "br;q=0, gzip": "gzip"} {
		response := request(site, http.MethodGet, address, accepted)
		if header := response.Header(); header.Get("Content-Encoding") != want || header.Get("Vary") != "Accept-Encoding" {
			t.Errorf("accepting %q, the headers are %v", accepted, header)
		}
		if want != "br" {
			continue
		}
		if unpacked, err := io.ReadAll(brotli.NewReader(response.Body)); err != nil || string(unpacked) != plain {
			t.Errorf("it does not unpack to the program: %v", err)
		}
	}
}

func TestCompressionIsSlowOnlyOverBudgetAndCanBeCancelled(t *testing.T) {
	content, err := os.ReadFile("wasm_test.go")
	quick, _ := squeeze(t.Context(), content, len(content))
	slow, _ := squeeze(t.Context(), content, 1)
	if err != nil || len(slow) == 0 || len(slow) >= len(quick) {
		t.Errorf("it takes %d bytes within budget, and %d over it: %v", len(quick), len(slow), err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := squeeze(ctx, content, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func TestJoinedSegmentsFillMemoryAlike(t *testing.T) {
	const head, tail = "\x00asm\x01\x00\x00\x00" + "\x01\x01\x00", "\x00\x02\x01n"
	module := head + "\x0b\x0e\x02" + "\x00\x41\x06\x0b\x01c" + "\x00\x41\x02\x0b\x02ab" + tail
	want := head + "\x0b\x0d\x01" + "\x00\x41\x00\x0b\x07\x00\x00ab\x00\x00c" + tail
	if joined, err := joinSegments([]byte(module)); err != nil || string(joined) != want {
		t.Errorf("got %q, %v; want %q", joined, err, want)
	}
	sparse := head + "\x0b\x0a\x01\x00\x41\x80\x80\x80\x20\x0b\x01z"
	if joined, err := joinSegments([]byte(sparse)); err != nil || string(joined) != sparse {
		t.Errorf("one byte at a high address became %d bytes, %v", len(joined), err)
	}
	for _, bad := range []string{
		"\x00asm", module[:len(module)-1],
		head + "\x0b\x03\x01\x01\x00",                             // a passive segment
		head + "\x0b\x0a\x01\x00\x41\x80\x80\x80\x80\x02\x0b\x00", // one at maxData
		head + "\xe1\x0b\x00",                                     // a section's id in two bytes
	} {
		if _, err := joinSegments([]byte(bad)); !errors.Is(err, errNotWasm) {
			t.Errorf("%q gave %v", bad, err)
		}
	}
}
