//go:build !js

package cli

import (
	"bytes"
	"cmp"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync"

	"github.com/alecthomas/kong"
)

type logFlags struct {
	LogFormat string `default:"text" enum:"text,json" placeholder:"text|json" help:"How the log is written to standard error (default: ${default})."`
	LogLevel  string `default:"info" enum:"debug,info,warn,error" placeholder:"LEVEL" help:"The least that is logged: debug, info, warn or error (default: ${default})."`
}

// startLog returns serve's log. With JSON, whatever else is written to e.stderr from then on becomes records too.
func (f logFlags) startLog(e *env) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(f.LogLevel)) // The parser has checked it, and none means info.
	options := &slog.HandlerOptions{Level: level}
	log := slog.New(slog.NewTextHandler(e.stderr, options))
	if f.LogFormat == "json" {
		log = slog.New(slog.NewJSONHandler(e.stderr, options))
		e.stderr = &lineLog{log: log}
	}
	if e.shareLog != nil {
		e.shareLog(log)
	}
	if e.program != nil {
		unknown, emptySecrets := strayVariables(e.program)
		for _, name := range unknown {
			log.Warn("no flag has this variable, so it does nothing: see --help", "variable", name)
		}
		for _, name := range emptySecrets {
			log.Warn("this secret is empty, so it counts as not set", "variable", name)
		}
	}
	return log
}

// wantsJSON also works for arguments that were refused, whose mistake must then be told in JSON.
func wantsJSON(command *kong.Context) bool {
	if command != nil {
		for _, flag := range command.Flags() {
			if flag.Name == "log-format" {
				return cmp.Or(typedValue(command, flag), os.Getenv(variableOf(flag.Value))) == "json"
			}
		}
	}
	return false
}

// logFailure is [explain] for a log in JSON.
func logFailure(w io.Writer, message string) {
	slog.New(slog.NewJSONHandler(w, nil)).Error(strings.TrimSpace(message))
}

// A lineLog makes a record of each line that is written to it, such as the steps of building the page.
type lineLog struct {
	log *slog.Logger

	mu   sync.Mutex
	rest []byte // of a line that has not ended
}

func (l *lineLog) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rest = append(l.rest, text...)
	for {
		line, rest, ended := bytes.Cut(l.rest, []byte("\n"))
		if !ended {
			return len(text), nil
		}
		l.log.Info(strings.TrimSuffix(string(line), "…"))
		l.rest = rest
	}
}
