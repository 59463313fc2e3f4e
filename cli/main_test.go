//go:build !js

package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/source"
)

// An outcome is what a run of the program left behind.
type outcome struct {
	status         int
	stdout, stderr string
}

// testEnv has a stand-in for the page, which is built from the running program and so not from a test.
func testEnv(ctx context.Context, stdout, stderr io.Writer, games ...*sametick.Game) *env {
	if games == nil {
		games = []*sametick.Game{lobbytest.Game(), sametick.NewGame("idle")}
	}
	return &env{
		ctx: ctx, games: games, stdout: stdout, stderr: stderr,
		findProject: func(context.Context) (source.Program, bool, error) { return ".", true, nil },
		buildPage: func(_ context.Context, _ []*sametick.Game, progress func(string)) (http.Handler, error) {
			progress("Building")
			return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "the page") }), nil
		},
	}
}

func execute(ctx context.Context, args string, games ...*sametick.Game) outcome {
	var stdout, stderr bytes.Buffer
	status := testEnv(ctx, &stdout, &stderr, games...).run("play", strings.Fields(args))
	return outcome{status, stdout.String(), stderr.String()}
}

func (o outcome) assertOneLine(t *testing.T, status int, mentions ...string) {
	t.Helper()
	ok := o.status == status && o.stdout == "" && strings.HasPrefix(o.stderr, "play: ") && strings.Count(o.stderr, "\n") == 1
	for _, mention := range mentions {
		ok = ok && strings.Contains(o.stderr, mention)
	}
	if !ok {
		t.Errorf("got %+v, want status %d and one line that mentions %q", o, status, mentions)
	}
}

// startServer returns the address that serve printed, and a function that interrupts it.
func startServer(t *testing.T, flags ...string) (url string, interrupt func() outcome) {
	t.Helper()
	return startWith(t, func(*env) {}, flags...)
}

func startWith(t *testing.T, adjust func(*env), flags ...string) (url string, interrupt func() outcome) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	var stderr bytes.Buffer
	status := make(chan int, 1)
	go func() {
		defer writer.Close()
		e := testEnv(ctx, writer, &stderr)
		adjust(e)
		status <- e.run("play", append(flags, "--addr", "127.0.0.1:0"))
	}()
	interrupt = sync.OnceValue(func() outcome {
		cancel()
		return outcome{status: <-status, stderr: stderr.String()}
	})
	t.Cleanup(func() { interrupt() })
	line, _ := bufio.NewReader(reader).ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(line), "Open ")
	if !ok {
		t.Fatalf("serve printed %q, and %+v", line, interrupt())
	}
	return url, interrupt
}

func TestMistakeGivesOneLineThatSaysWhatToDo(t *testing.T) {
	for _, c := range []struct {
		args    string
		status  int
		mention []string
	}{
		{"--port 80", exitMisuse, []string{"unknown flag --port", "--help"}},
		{"bots --player 3", exitMisuse, []string{`"--players"`, "`play bots --help`"}},
		{"dance", exitMisuse, []string{"dance", "`play --help`"}},
		{"bots --rooms many", exitMisuse, []string{"--rooms", `"many"`}},
		{"bots --rooms 0", exitMisuse, []string{"at least 1"}},
		{"bots --rooms 1000 --players 1000", exitMisuse, []string{"at most 20000"}},
		{"bots --seconds NaN", exitMisuse, []string{"--seconds must be above 0"}},
		{"bots --transport pigeon", exitMisuse, []string{"websocket", "webtransport"}},
		{"bots --set speed", exitMisuse, []string{"--set", "<key>=<value>"}},
		{"bots --game chess", exitFailed, []string{`"chess"`, "use dots or idle"}},
		{"bots --game idle", exitFailed, []string{"sametick.Bot"}},
		{"bots --set sped=1", exitFailed, []string{`"sped"`, "use speed or floor"}},
		{"bots --set speed=11", exitFailed, []string{"from 1 to 10"}},
		{"bots --url localhost", exitFailed, []string{"http://HOST:PORT"}},
		{"build --os plan9", exitMisuse, []string{"linux, macos or windows"}},
		{"build --arch x86", exitMisuse, []string{"amd64 or arm64"}},
		{"build --static site --os linux", exitMisuse, []string{"leave out --output, --os and --arch"}},
		{"build --output main.go", exitFailed, []string{"not a Go program, so it is left alone"}},
		{"build --output .", exitFailed, []string{"not a Go program, so it is left alone"}},
		{"new", exitMisuse, []string{"<dir>", "`play new --help`"}},
		{"new .", exitFailed, []string{"is not empty", "name a new folder"}},
		{"new main.go", exitFailed, []string{"is a file"}},
		{"new nowhere --module time", exitFailed, []string{"--module", "such as example.com/tag"}},
		{"build --static site --ice turn:turn.example", exitFailed, []string{"turn:USER:PASSWORD@HOST"}},
		{"--addr 127.0.0.1:0 --cpu-profile .", exitFailed, []string{"--cpu-profile a file that can be written"}},
		{"--addr 127.0.0.1:0 --host https://play.example", exitFailed, []string{"no scheme or port"}},
		{"--addr 8080", exitFailed, []string{"write HOST:PORT"}},
		{"serve --addr 127.0.0.1:99999", exitFailed, []string{"up to 65535"}},
		{"--addr 127.0.0.1:0 --ice stun.example", exitFailed, []string{`"stun.example"`, "stun:HOST[:PORT]"}},
	} {
		t.Run(c.args, func(t *testing.T) { execute(t.Context(), c.args).assertOneLine(t, c.status, c.mention...) })
	}
}

func TestMistakeInAGameStopsEveryCommand(t *testing.T) {
	type Ship struct{ Hull float64 }
	game := sametick.NewGame("ships")
	sametick.Define[Ship](game, sametick.Predicted)
	for _, command := range []string{"serve --addr 127.0.0.1:0", "build --static site", "bots", "types"} {
		execute(t.Context(), command, game).assertOneLine(t, exitFailed, `game "ships"`, "Hull", "add a tag")
	}
}

func TestHelpListsTheCommandsAndSucceeds(t *testing.T) {
	o := execute(t.Context(), "--help")
	for _, command := range []string{"serve", "build", "sim", "bots", "types"} {
		if o.status != 0 || o.stderr != "" || !strings.Contains(o.stdout, "\n  "+command) {
			t.Fatalf("got %+v, want help on %s", o, command)
		}
	}
}

func TestServeOffersThePageAndTheLobbyUntilInterrupted(t *testing.T) {
	url, interrupt := startServer(t)
	for path, want := range map[string]string{"/": "the page", "/api/games": `"name":"dots"`} {
		response, err := http.Get(url + path)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil || !strings.Contains(string(body), want) {
			t.Errorf("%s gave %s, %v", path, body, err)
		}
	}
	if o := interrupt(); o.status != 0 || !regexp.MustCompile(`^Building…\n.* msg=listening addr=.*\n.* msg=stopping\n$`).MatchString(o.stderr) {
		t.Errorf("the server ended with %+v", o)
	}
}

func TestPortInUseSaysHowToPickAnother(t *testing.T) {
	url, _ := startServer(t)
	address := strings.TrimPrefix(url, "http://")
	execute(t.Context(), "--addr "+address).assertOneLine(t, exitFailed, address+" is in use", "--addr")
}

func TestFailedPageBuildStopsServe(t *testing.T) {
	var stdout, stderr bytes.Buffer
	e := testEnv(t.Context(), &stdout, &stderr)
	e.buildPage = func(context.Context, []*sametick.Game, func(string)) (http.Handler, error) {
		return nil, errors.New("install Node")
	}
	status := e.run("play", []string{"--addr", "127.0.0.1:0"})
	outcome{status, stdout.String(), stderr.String()}.assertOneLine(t, exitFailed, "install Node")
}

func TestOnlyLANOpensUpLoopback(t *testing.T) {
	for want, command := range map[string]addressFlags{
		"127.0.0.1:8080": {Addr: "127.0.0.1:8080"},
		":8080":          {Addr: "127.0.0.1:8080", LAN: true},
		":9000":          {Addr: "localhost:9000", LAN: true},
		":9001":          {Addr: "[::1]:9001", LAN: true},
		"192.0.2.7:9000": {Addr: "192.0.2.7:9000", LAN: true},
	} {
		if got, err := command.address(); got != want || err != nil {
			t.Errorf("%+v listens on %q, %v; want %q", command, got, err, want)
		}
	}
}

func TestSharedAddressesAreOnesThatOthersCanReach(t *testing.T) {
	for interfaces, want := range map[string]string{
		"127.0.0.1/8 ::1/128 fe80::1/64 169.254.0.1/16": "[]",
		"127.0.0.1/8 2001:db8::1/64 192.168.1.20/24":    "[192.168.1.20]",
		"127.0.0.1/8 2001:db8::1/64":                    "[2001:db8::1]",
	} {
		var addresses []net.Addr
		for text := range strings.FieldsSeq(interfaces) {
			ip, network, _ := net.ParseCIDR(text)
			addresses = append(addresses, &net.IPNet{IP: ip, Mask: network.Mask})
		}
		if got := fmt.Sprint(shareable(addresses)); got != want {
			t.Errorf("of %s, %s are shared; want %s", interfaces, got, want)
		}
	}
}
