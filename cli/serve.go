//go:build !js

package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"runtime/pprof"
	"strconv"
	"syscall"

	"github.com/sametick/sametick/internal/ice"
	"github.com/sametick/sametick/internal/page"
	"github.com/sametick/sametick/lobby"
	"github.com/sametick/sametick/transport"
)

type serveCommand struct {
	Addr string    `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen, on TCP and UDP (default: ${default}). Port 0 picks a free one."`
	LAN  bool      `name:"lan" help:"Let other machines connect, and print the address to share."`
	Host hostNames `placeholder:"NAME" help:"A public name that the server is reached by, such as play.example.org. Addresses and local names need none. May be repeated."`
	iceFlag
	Record     string `placeholder:"DIR" help:"Write a replay of each room into a folder, which is made if need be."`
	CPUProfile string `name:"cpu-profile" placeholder:"FILE" help:"Write a profile for go tool pprof as the server stops."`

	// Another command may add to the page, and have its address end in a path.
	wrap func(page http.Handler) http.Handler
	path string
}

// iceFlag is shared by the commands that make a page.
type iceFlag struct {
	ICE []string `name:"ice" sep:"none" placeholder:"URL" help:"A server that helps the players of a hosted room to reach each other: stun:HOST[:PORT] or turn:USER:PASSWORD@HOST[:PORT]. May be repeated."`
}

func (c serveCommand) Run(e *env) error {
	address, err := c.address()
	if err != nil {
		return err
	}
	if err := c.Host.check(); err != nil {
		return err
	}
	if _, err := ice.Parse(c.ICE); err != nil {
		return err
	}
	record, err := recordInto(c.Record)
	if err != nil {
		return err
	}
	// Listening comes first, so that a port in use is not found out after a long build.
	listener, err := transport.Listen(e.ctx, address)
	if err != nil {
		return explainListen(address, err)
	}
	defer listener.Close()

	stopProfile, err := startProfile(c.CPUProfile)
	if err != nil {
		return err
	}
	defer stopProfile()

	site, err := e.buildPage(e.ctx, e.games, e.step)
	if e.ctx.Err() != nil {
		return nil // Ctrl-C is how a server is meant to end.
	}
	if err != nil {
		return err
	}
	if c.wrap != nil {
		site = c.wrap(site)
	}
	log := slog.New(slog.NewTextHandler(e.stderr, nil))
	defer offerCensus(log)()
	site, stopLab := page.WithLab(e.ctx, site, e.buildLabApart, log)
	defer stopLab()
	rooms, err := lobby.New(lobby.Config{
		Games:        e.games,
		Certificates: listener.Certificates,
		ICE:          c.ICE,
		Page:         site,
		Logger:       log,
		Record:       record,
	})
	if err != nil {
		return err
	}

	var failure error
	served := inBackground(func() { failure = listener.Serve(c.Host.guard(rooms)) })
	announce(e, netip.MustParseAddrPort(listener.Addr().String()), c.path)
	select {
	case <-served:
	case <-e.ctx.Done():
	}
	closePorts := func() {
		listener.Close()
		<-served
	}
	if err := shutDown(rooms.Close, closePorts); err != nil {
		return err
	}
	if failure != nil {
		return fmt.Errorf("stopped listening: %w", failure)
	}
	return nil
}

// startProfile profiles the processor's time into a file, if one is named.
func startProfile(path string) (stop func(), err error) {
	if path == "" {
		return func() {}, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("%w: give --cpu-profile a file that can be written", err)
	}
	stop = func() {
		pprof.StopCPUProfile()
		_ = file.Close() // pprof says so if a profile is cut short.
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		_ = file.Close()
		return nil, err
	}
	return stop, nil
}

// address returns where to listen. With --lan, loopback gives way to every interface.
func (c serveCommand) address() (string, error) {
	host, port, err := net.SplitHostPort(c.Addr)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return "", fmt.Errorf("--addr cannot be %q: write HOST:PORT with a port up to 65535, such as 127.0.0.1:8080", c.Addr)
	}
	if c.LAN && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		host = ""
	}
	return net.JoinHostPort(host, port), nil
}

// errWindowsAddressInUse is WSAEADDRINUSE, which syscall.EADDRINUSE does not match.
const errWindowsAddressInUse = syscall.Errno(10048)

func explainListen(address string, err error) error {
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, errWindowsAddressInUse):
		return fmt.Errorf("%s is in use: stop what is using it, or pick another port with --addr HOST:PORT", address)
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("listening on %s is not permitted: pick a port above 1023 with --addr HOST:PORT", address)
	}
	return fmt.Errorf("%w: give --addr one of this machine's addresses, such as 127.0.0.1:8080", err)
}

// announce prints where the server can be reached. The local address is numeric,
// since a browser may take localhost for ::1 and has no fallback over UDP.
func announce(e *env, bound netip.AddrPort, path string) {
	if !bound.Addr().IsUnspecified() {
		fmt.Fprintf(e.stdout, "Open http://%s%s\n", bound, path)
		return
	}
	fmt.Fprintf(e.stdout, "Open http://127.0.0.1:%d%s\n", bound.Port(), path)
	all, _ := net.InterfaceAddrs() // Failing to list them is reported as finding none.
	hosts := shareable(all)
	for _, host := range hosts {
		fmt.Fprintf(e.stdout, "Share http://%s%s\n", netip.AddrPortFrom(host, bound.Port()), path)
	}
	if len(hosts) == 0 {
		fmt.Fprintln(e.stderr, "This machine has no address that others can reach: connect it to a network.")
	}
}

// shareable picks the addresses that other machines can use. IPv4 ones are easier
// to read out, so IPv6 ones are given only if there are no others.
func shareable(addresses []net.Addr) []netip.Addr {
	var four, six []netip.Addr
	for _, address := range addresses {
		prefix, err := netip.ParsePrefix(address.String())
		switch host := prefix.Addr(); {
		case err != nil || !host.IsGlobalUnicast():
		case host.Is4():
			four = append(four, host)
		default:
			six = append(six, host)
		}
	}
	if len(four) > 0 {
		return four
	}
	return six
}
