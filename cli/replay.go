//go:build !js

package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/catalog"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/tape"
)

type replayCommand struct {
	View   viewCommand   `cmd:"" help:"Serve a page that plays a replay."`
	Info   infoCommand   `cmd:"" help:"Summarise a replay."`
	Verify verifyCommand `cmd:"" help:"Run a replay's match again, and name the first tick, entity and field that differ."`
}

type replayFile struct {
	File string `arg:"" help:"A file that serve --record or sim --record wrote."`
}

// An openReplay is a replay and the file that it reads.
type openReplay struct {
	*replay.Replay
	replay.Summary
	file *os.File
}

// use opens the file for a command, whose errors it puts the file's name to. A cut is
// only a warning. Damage is an error, once the command has done what it can.
func (c replayFile) use(e *env, command func(r openReplay) error) error {
	name := tape.Clean(c.File) // Files come from others, names and all.
	r, err := c.open()
	if err == nil {
		defer r.file.Close()
		if errors.Is(r.Flaw(), replay.ErrCut) {
			fmt.Fprintf(e.stderr, "warning: %s: %v\n", name, r.Flaw())
		} else {
			err = r.Flaw()
		}
		err = errors.Join(command(r), err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (c replayFile) open() (r openReplay, err error) {
	info, err := os.Stat(c.File)
	if err != nil {
		return r, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return r, errors.New("this is a folder or a device: give one replay's file")
	}
	if r.file, err = os.Open(c.File); err != nil {
		return r, withoutPath(err)
	}
	if r.Replay, err = replay.Open(r.file, info.Size()); err != nil {
		return r, errors.Join(err, r.file.Close())
	}
	r.Summary = r.Replay.Summary()
	return r, nil
}

func (r openReplay) game(e *env) (*sametick.Game, error) {
	game, err := catalog.Find(e.games, r.Game)
	if err != nil {
		return nil, fmt.Errorf("the replay is of %q, and this program has no such game: use the one that recorded it", r.Game)
	}
	return game, nil
}

type verifyCommand struct{ replayFile }

func (c verifyCommand) Run(e *env) error {
	return c.use(e, func(r openReplay) error {
		game, err := r.game(e)
		if err != nil {
			return err
		}
		if err := r.Verify(e.ctx, game); e.ctx.Err() != nil {
			return errInterrupted
		} else if err != nil {
			return err
		}
		fmt.Fprintf(e.stdout, "Ran %d ticks again, and every state and event is as recorded.\n", r.Ticks)
		return nil
	})
}

type viewCommand struct {
	replayFile
	Addr string `default:"127.0.0.1:0" placeholder:"HOST:PORT" variable:"SAMETICK_VIEW_ADDR" help:"Where to listen (default: a free port on this machine)."`
}

func (c viewCommand) Run(e *env) error {
	return c.use(e, func(r openReplay) error {
		if _, err := r.game(e); err != nil {
			return err
		}
		offer := func(page http.Handler) http.Handler {
			routes := http.NewServeMux()
			routes.Handle("/", page)
			routes.HandleFunc("GET /replay", func(w http.ResponseWriter, request *http.Request) {
				w.Header().Set("Content-Type", "application/octet-stream")
				w.Header().Set("Cache-Control", "no-store")
				w.Header().Set("Sametick-Name", url.PathEscape(strings.ToValidUTF8(filepath.Base(c.File), "?")))
				http.ServeContent(w, request, "", time.Time{}, io.NewSectionReader(r.file, 0, r.Bytes))
			})
			return routes
		}
		return serveCommand{
			addressFlags: addressFlags{Addr: c.Addr}, logFlags: logFlags{LogLevel: "warn"}, clusterFlags: clusterFlags{MaxRooms: lobby.MaxRooms}, wrap: offer, path: "/?replay",
		}.Run(e)
	})
}

type infoCommand struct {
	replayFile
	JSON bool `name:"json" help:"Print one JSON object instead of a table."`
}

func (c infoCommand) Run(e *env) error {
	return c.use(e, func(r openReplay) error {
		if !c.JSON {
			return printSummary(e.stdout, r.Summary)
		}
		report := struct {
			replay.Summary
			Flaw string `json:"flaw,omitempty"`
		}{Summary: r.Summary}
		if r.Flaw() != nil {
			report.Flaw = r.Flaw().Error()
		}
		return json.NewEncoder(e.stdout).Encode(report)
	})
}

func printSummary(w io.Writer, s replay.Summary) error {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		settings = append(settings, name+"="+s.Settings[name])
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "game\t%s\n", s.Game)
	if s.Room != "" {
		fmt.Fprintf(table, "room\t%s\n", s.Room)
	}
	if !s.Began.IsZero() {
		fmt.Fprintf(table, "began\t%s UTC\n", s.Began.Format(time.DateTime))
	}
	fmt.Fprintf(table, "length\t%v, %d ticks\n", time.Duration(s.Seconds*float64(time.Second)).Round(100*time.Millisecond), s.Ticks)
	fmt.Fprintf(table, "size\t%.1f kB, %.0f kB a minute, format %d\n", float64(s.Bytes)/1e3, float64(s.Bytes)/1e3*60/s.Seconds, s.Format)
	fmt.Fprintf(table, "settings\t%s\nseed\t%d\nevents\t%s\n", strings.Join(settings, " "), s.Seed, formatFigure(s.Events))
	// Names come last, since their widths on a terminal cannot be known.
	fmt.Fprint(table, "\nplayer\tkills\tdeaths\tname\n")
	for _, p := range s.Players {
		if p.Bot {
			p.Name += " (bot)"
		}
		fmt.Fprintf(table, "%d\t%d\t%d\t%s\n", p.Player, p.Kills, p.Deaths, p.Name)
	}
	return table.Flush()
}
