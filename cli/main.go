//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/catalog"
	"github.com/sametick/sametick/internal/dev"
	"github.com/sametick/sametick/internal/page"
	"github.com/sametick/sametick/internal/payload"
	"github.com/sametick/sametick/internal/source"
)

// The exit statuses.
const (
	exitFailed = 1
	exitMisuse = 2
)

// quietUDP stops quic-go from warning that the system caps UDP buffers. It wants
// megabytes for bulk transfers, and a game's packets are small and evenly spaced.
const quietUDP = "QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING"

type commands struct {
	Serve  serveCommand  `cmd:"" default:"withargs" help:"Serve the lobby and the games to browsers. This is the default."`
	New    newCommand    `cmd:"" help:"Write a new module with a working game, its view, a bot and a test."`
	Dev    devCommand    `cmd:"" help:"Serve the game that you are writing, rebuild it on each save, and reload its pages."`
	Build  buildCommand  `cmd:"" help:"Write one program, page inside, that runs with no Go or Node; or a site that needs no server."`
	Sim    simCommand    `cmd:"" help:"Play a match with bots on virtual time, over a simulated network, and report on it."`
	Bots   botsCommand   `cmd:"" help:"Play bots against a running server, and report what they measured."`
	Replay replayCommand `cmd:"" help:"Watch, summarise or verify a recorded match."`
	Types  typesCommand  `cmd:"" help:"Write the TypeScript types of each game's view."`
	Vet    vetCommand    `cmd:"" help:"Find what breaks prediction in game code, and say what to write instead."`
}

// Main runs the command that the program's arguments name. It returns if that
// succeeds, and otherwise says why and exits with a status other than 0.
func Main(games ...*sametick.Game) {
	if _, chosen := os.LookupEnv(quietUDP); !chosen {
		_ = os.Setenv(quietUDP, "true") // At worst there is a warning.
	}
	e := &env{
		games: games, stdout: os.Stdout, stderr: os.Stderr, exportPage: page.Export, shareLog: slog.SetDefault,
		findProject: source.Project, carriedPage: payload.Get(),
	}
	e.buildPage = e.buildApart
	stop := e.heedSignals()
	status := 0
	if path := os.Getenv(parcelPath); path != "" {
		e.packPage(path)
	} else if dev.IsChild() {
		// Ctrl-C reaches it as well as its loop, which must be the one to end it.
		if err := dev.Serve(context.Background(), games); err != nil {
			explain(e.stderr, "dev", err.Error())
			status = exitFailed
		}
	} else {
		status = e.run(filepath.Base(os.Args[0]), os.Args[1:])
	}
	stop()
	if status != 0 {
		os.Exit(status)
	}
}

// run returns the exit status, having explained any but 0 on standard error.
func (e *env) run(program string, args []string) int {
	helped, given := false, &variables{used: map[*kong.Flag]string{}}
	parser := kong.Must(&commands{},
		kong.Resolvers(given),
		kong.ValueFormatter(helpWithVariable),
		kong.Name(program),
		kong.Description("A server for real-time games in the browser, and tools to write, measure and ship them. Each flag is also the environment variable that its help names."),
		kong.Writers(e.stdout, e.stderr),
		kong.Exit(func(int) { helped = true }),
	)
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	stderr := e.stderr // A command may put its log in the way.
	fail := func(message string) {
		if message = given.reword(command, message); wantsJSON(command) {
			logFailure(stderr, message)
		} else {
			explain(stderr, program, message)
		}
	}
	if err != nil {
		if parse, ok := errors.AsType[*kong.ParseError](err); ok {
			command = parse.Context
		}
		fail(withHint(program, args, err))
		return exitMisuse
	}
	e.program = parser.Model
	if err = catalog.Check(e.games); err == nil {
		err = command.Run(e)
	}
	if status, explained := errors.AsType[explainedError](err); explained {
		return int(status)
	} else if err != nil {
		fail(err.Error())
		return exitFailed
	}
	return 0
}

// withHint adds where to find the right usage to a mistake in the arguments.
func withHint(program string, args []string, err error) string {
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil && len(args) > 0 {
		// A stray first word selects the default command, but was more likely meant as another.
		if command := parse.Context.Selected(); command != nil && (args[0] == strings.Fields(command.Path())[0] || strings.HasPrefix(args[0], "-")) {
			program += " " + command.Path()
		}
	}
	message := err.Error()
	if strings.HasSuffix(message, "?") {
		return fmt.Sprintf("%s See `%s --help`.", message, program)
	}
	return fmt.Sprintf("%s: see `%s --help`", message, program)
}

// explain prints a line for each error that a message joins.
func explain(w io.Writer, program, message string) {
	for line := range strings.Lines(strings.TrimSpace(message)) {
		fmt.Fprintf(w, "%s: %s\n", program, strings.TrimSuffix(line, "\n"))
	}
}
