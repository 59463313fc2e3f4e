//go:build !js

package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/page"
)

// eachFlag visits the flags of every command, so that one which is added later is held to the same.
func eachFlag(visit func(command string, flag *kong.Flag)) {
	for _, node := range kong.Must(&commands{}).Model.Leaves(false) {
		for _, flag := range allFlags(node) {
			visit(node.Path(), flag)
		}
	}
}

func TestEveryFlagHasAVariableWithOneMeaningInItsHelpAndTheManual(t *testing.T) {
	manual, err := os.ReadFile("../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	kindOf := func(flag *kong.Flag) string { return strings.TrimPrefix(flag.Target.Type().String(), "*") }
	first, help := map[string]*kong.Flag{}, map[string]string{}
	eachFlag(func(command string, flag *kong.Flag) {
		name := variableOf(flag.Value)
		t.Setenv(name, "not for showing")
		if help[command] == "" {
			help[command] = execute(t.Context(), command+" --help").stdout
		}
		switch other := first[name]; {
		case !regexp.MustCompile(`\[`+name+`[,\]]`).MatchString(help[command]) || strings.Contains(help[command], "not for showing"):
			t.Errorf("the help of %s should name %s, and show no value", command, name)
		case len(flag.Envs) > 0:
			t.Errorf("%s --%s has an env tag, and needs none", command, flag.Name)
		case serviceLink.MatchString(name + "=tcp://10.0.0.1:80"):
			t.Errorf("Kubernetes may set %s for a Service", name)
		case flag.Tag.Has("variable") && !strings.Contains(string(manual), name):
			t.Errorf("the manual does not have %s", name)
		case other == nil:
			first[name] = flag
		case kindOf(other) != kindOf(flag) || other.PlaceHolder != flag.PlaceHolder && other.PlaceHolder != "" && flag.PlaceHolder != "":
			t.Errorf("%s means something else to %s --%s: give that a variable tag", name, command, flag.Name)
		}
	})
	if len(first) < 30 {
		t.Errorf("only %d variables were found", len(first))
	}
}

func TestAWrongVariableGivesOneLineThatNamesItAndNoSecret(t *testing.T) {
	const wrong = "/dev/null/:wrong?" // no number, address, name or file
	url, _ := startServer(t)
	recording := filepath.Join(t.TempDir(), "a.replay")
	if o := execute(t.Context(), "sim --seconds 1 --record "+recording); o.status != 0 {
		t.Fatal(o)
	}
	// These keep a command that takes the value short, and away from any address but the test's own.
	usual := map[string]map[string]string{
		"serve": {"addr": "127.0.0.1:0"}, "sim": {"seconds": "0.1"}, "bots": {"url": url, "seconds": "0.01", "players": "1"},
		"build": {"static": t.TempDir()}, "dev": {"addr": "127.0.0.1:0"},
	}
	anyText := map[string]bool{"auth-secret": true, "auth-audience": true, "auth-issuer": true, "build-id": true, "static": true}
	eachFlag(func(command string, flag *kong.Flag) {
		t.Run(command+" "+flag.Name, func(t *testing.T) {
			args := strings.Fields(command)
			for name, value := range usual[command] {
				if name != flag.Name && (name != "static" || !slices.Contains([]string{"output", "os", "arch"}, flag.Name)) {
					args = append(args, "--"+name, value)
				}
			}
			switch args[0] {
			case "replay":
				args = append(args, recording)
			case "new":
				args = append(args, t.TempDir())
			}
			t.Setenv(variableOf(flag.Value), wrong)
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			var stdout, stderr strings.Builder
			e := testEnv(ctx, writerFunc(func(text []byte) { stdout.Write(text); stop() }), &stderr)
			e.exportPage = func(context.Context, []*sametick.Game, page.Static, func(string)) (page.Written, error) {
				return page.Written{}, nil
			}
			o := outcome{e.run("play", args), stdout.String(), strings.TrimPrefix(stderr.String(), "Building…\n")}
			if o.status == 0 && anyText[flag.Name] {
				return
			}
			o.assertOneLine(t, max(o.status, exitFailed), variableOf(flag.Value))
			if strings.Contains(o.stderr, "--"+flag.Name+" ") || isSecret(flag.Value) && strings.Contains(o.stderr, wrong) {
				t.Errorf("it names the flag, or a secret: %s", o.stderr)
			}
		})
	})
}

type writerFunc func([]byte)

func (f writerFunc) Write(text []byte) (int, error) {
	f(text)
	return len(text), nil
}

func TestAFlagBeatsItsVariableAndAnEmptyVariableIsNone(t *testing.T) {
	t.Setenv("SAMETICK_PLAYERS", "3")
	t.Setenv("SAMETICK_SECONDS", "not read")
	t.Setenv("SAMETICK_SEED", "")
	t.Setenv("SAMETICK_JSON", "true")
	t.Setenv("SAMETICK_RECORD", filepath.Join(t.TempDir(), "missing", "for serve alone"))
	o := execute(t.Context(), "sim --seconds 1")
	t.Setenv("SAMETICK_PLAYERS", "2")
	if want := execute(t.Context(), "sim --seconds 1 --players 3 --seed 1 --json"); o != want || o.status != 0 || o == execute(t.Context(), "sim --seconds 1") {
		t.Errorf("got %+v, want %+v", o, want)
	}
}

func TestAVariableHoldsAllTheValuesOfARepeatedFlag(t *testing.T) {
	t.Setenv("SAMETICK_HOST", "a.example, b.example c.example\n")
	t.Setenv("SAMETICK_ICE", "stun:a.example  turn:ada:p,w@b.example")
	t.Setenv("SAMETICK_TRUSTED_PROXY", "10.0.0.0/8,::1")
	t.Setenv("SAMETICK_SET", "speed=2 floor=a,b=c")
	var got commands
	for _, args := range [][]string{{"--trusted-proxy", "127.0.0.1"}, {"sim"}} {
		if _, err := kong.Must(&got, kong.Resolvers(&variables{used: map[*kong.Flag]string{}})).Parse(args); err != nil {
			t.Fatal(err)
		}
		if text := fmt.Sprint(got.Serve.Host, got.Serve.ICE, got.Serve.TrustedProxy); args[0] != "sim" &&
			text != "[a.example b.example c.example] [stun:a.example turn:ada:p,w@b.example] [127.0.0.1]" {
			t.Errorf("serve has %s", text)
		}
	}
	if !reflect.DeepEqual(got.Sim.Set, map[string]string{"speed": "2", "floor": "a,b=c"}) {
		t.Errorf("sim has %v", got.Sim.Set)
	}
}

func TestAdviceIsInTheTermsThatWereUsed(t *testing.T) {
	url, _ := startServer(t)
	taken := strings.TrimPrefix(url, "http://")
	for _, c := range []struct{ variable, args, want string }{
		{"SAMETICK_ADDR=" + taken, "", taken + " is in use: stop what is using it, or pick another port with SAMETICK_ADDR=HOST:PORT\n"},
		{"SAMETICK_UDP_ADDR=" + taken, "--addr 127.0.0.1:0", "UDP " + taken + " is in use: stop what is using it, or pick another port with SAMETICK_UDP_ADDR=HOST:PORT\n"},
		{"SAMETICK_ADDR=127.0.0.1:0", "--addr " + taken, "with --addr HOST:PORT\n"},
		{"SAMETICK_TLS_CERT=cert.pem", "--addr 127.0.0.1:0", "SAMETICK_TLS_CERT needs SAMETICK_TLS_KEY: give"},
		{"SAMETICK_TLS_KEY=-----BEGIN PRIVATE KEY-----\nabc", "--addr 127.0.0.1:0", "SAMETICK_TLS_KEY: it holds a line break"},
		{"SAMETICK_HOST_LEAVES=1s", "sim --players 1", "SAMETICK_HOST_LEAVES needs someone to take over: use --players 2 or more"},
		{"SAMETICK_RTT=-1s", "sim", "SAMETICK_RTT: the round trip"}, {"SAMETICK_JITTER=1h", "sim", "SAMETICK_JITTER: the jitter"},
		{"SAMETICK_LOSS=7", "sim", "SAMETICK_LOSS: the loss"}, {"SAMETICK_BANDWIDTH=-1", "sim", "SAMETICK_BANDWIDTH: the bandwidth"},
		{"SAMETICK_PLAYERS=5000", "sim", "SAMETICK_PLAYERS: dots cannot seat"},
		{"SAMETICK_SET=sped=1", "sim", "SAMETICK_SET: "}, {"SAMETICK_SET=sped=1", "bots --url " + url, "SAMETICK_SET: "},
		{"SAMETICK_PUBLIC_URL=https://ada:hunter2@play.example", "--addr 127.0.0.1:0", `SAMETICK_PUBLIC_URL cannot be "https://ada:…@play.example"`},
	} {
		t.Run(c.want, func(t *testing.T) {
			name, value, _ := strings.Cut(c.variable, "=")
			t.Setenv(name, value)
			o := execute(t.Context(), c.args)
			o.assertOneLine(t, max(o.status, exitFailed), c.want)
		})
	}
}

func TestServeWarnsOfAMisspeltVariableAndNotOfKubernetesOwn(t *testing.T) {
	for name, value := range map[string]string{
		"SAMETICK_PORT": "tcp://10.0.0.9:8080", "SAMETICK_SERVICE_HOST": "10.0.0.9", "SAMETICK_SERVICE_PORT_GAME": "8080",
		"SAMETICK_PORT_8080_UDP_ADDR": "10.0.0.9", "SAMETICK_REDIS_PORT": "tcp://10.0.0.8:6379", "SAMETICK_CACHE": t.TempDir(),
		"SAMETICK_PLAYERS": "for sim", "SAMETICK_AUTH_SECRT": "hunter2", "SAMETICK_AUTH_SECRET": "",
	} {
		t.Setenv(name, value)
	}
	_, interrupt := startServer(t)
	log := interrupt().stderr
	if got := fmt.Sprint(regexp.MustCompile(`variable=\w+`).FindAllString(log, -1)); got != "[variable=SAMETICK_AUTH_SECRT variable=SAMETICK_AUTH_SECRET]" || strings.Contains(log, "hunter2") {
		t.Errorf("the log is %s", log)
	}
}
