//go:build !js

package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"runtime/pprof"
	"strings"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/ice"
	"github.com/sametick/sametick/internal/lobby"
)

// addressFlags are shared by the commands that serve.
type addressFlags struct {
	Addr string    `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen, on TCP and UDP (default: ${default}). Port 0 picks a free one."`
	LAN  bool      `name:"lan" help:"Let other machines connect, and print the address to share."`
	Host hostNames `placeholder:"NAME" help:"A public name that the server is reached by, such as play.example.org. Addresses and local names need none. May be repeated."`
}

type serveCommand struct {
	addressFlags
	edgeFlags
	clusterFlags
	authFlags
	agonesFlags
	adminFlags
	iceFlag
	labFlag
	recordFlags
	logFlags
	CPUProfile string `name:"cpu-profile" placeholder:"FILE" help:"Write a profile for go tool pprof as the server stops."`

	// Another command may add to the page, and have its address end in a path.
	wrap func(page http.Handler) http.Handler
	path string
}

// iceFlag is shared by the commands that make a page.
type iceFlag struct {
	ICE []string `name:"ice" sep:"none" placeholder:"URL" help:"A server that helps the players of a hosted room to reach each other: stun:HOST[:PORT] or turn:USER:PASSWORD@HOST[:PORT]. May be repeated."`
}

func (f iceFlag) servers() ([]api.ICEServer, error) {
	servers, err := ice.Parse(f.ICE)
	if err != nil {
		return nil, fmt.Errorf("--ice: %w", err)
	}
	return servers, nil
}

func (c serveCommand) Run(e *env) error {
	log := c.startLog(e)
	if err := c.check(); err != nil {
		return err
	}
	authenticate, err := c.authenticator(e.ctx, log)
	if err != nil {
		return err
	}
	record, err := c.recorder(log)
	if err != nil {
		return err
	}
	// Listening comes first, so that a port in use is not found out after a long build, and health checks pass during one.
	listener, err := c.listen(e.ctx, log)
	if err != nil {
		return err
	}
	defer listener.Close()
	door := newDoor()
	var failure error
	served := inBackground(func() { failure = listener.Serve(door) })
	operator, err := c.listenAdmin(e.ctx, log)
	if err != nil {
		return err
	}
	defer operator.close()
	pod, err := c.enterPod(e.ctx, log)
	defer pod.leave()
	if err != nil {
		return e.unlessInterrupted(err)
	}

	meeting, disconnect, err := c.connect(e.ctx)
	if err != nil {
		return err
	}
	defer disconnect()
	ownURL, err := c.ownURL(listener)
	if err != nil {
		return err
	}

	stopProfile, err := startProfile(c.CPUProfile)
	if err != nil {
		return err
	}
	defer stopProfile()

	site, stopLab, err := c.site(e, log)
	if err != nil {
		return e.unlessInterrupted(err)
	}
	defer stopLab()
	defer offerCensus(log)()
	public, err := c.public()
	if err != nil {
		return err
	}
	rooms, err := lobby.New(lobby.Config{
		Games:        e.games,
		Certificates: listener.Certificates,
		Cluster:      meeting,
		PublicURL:    ownURL,
		Build:        c.BuildID,
		MaxRooms:     c.MaxRooms,
		Authenticate: authenticate,
		LoginURL:     c.AuthLogin,
		ICE:          c.ICE,
		Page:         site,
		Logger:       log,
		Record:       record,
	})
	if err != nil {
		return err
	}

	draining, startDrain := context.WithCancel(context.Background())
	defer startDrain()
	e.onTerminate.Store(&startDrain)
	door.open(c.guard(rooms, listener, public, log), rooms.Ready, public.Path)
	operator.serve(rooms, listener)
	pod.report(rooms, c.MaxRooms, startDrain)
	c.announce(e, listener, public, log)
	select {
	case <-served:
	case <-e.ctx.Done():
	case <-draining.Done():
		c.drain(e.ctx, rooms, log)
	}
	log.Info("stopping")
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

// unlessInterrupted drops the error of a start that was cut short, since Ctrl-C is how a server is meant to end.
func (e *env) unlessInterrupted(err error) error {
	if e.ctx.Err() == nil {
		return err
	}
	return nil
}

// check finds the mistakes that would otherwise wait for the page to be built.
func (c serveCommand) check() error {
	_, iceErr := c.servers()
	_, publicErr := c.public()
	if strings.Contains(c.PublicURL, "{") { // Its blanks are yet to be filled in.
		publicErr = nil
	}
	return cmp.Or(c.Host.check(), iceErr, publicErr, c.checkCluster(), c.checkAgones())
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
