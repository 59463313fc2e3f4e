//go:build !js

package cli

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"

	"github.com/sametick/sametick/internal/agones"
)

// stopTime is for what follows a drain: the goodbyes, and telling Agones.
const stopTime = 5 * time.Second

func deployed(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile("../deploy/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// A document is some YAML, read by paths such as "spec.ports.0.name".
type document struct {
	t    *testing.T
	root any
}

func documents(t *testing.T, name string) (all []document) {
	decoder := yaml.NewDecoder(bytes.NewReader(deployed(t, name)))
	for d := (document{t: t}); decoder.Decode(&d.root) == nil; d.root = nil {
		all = append(all, d)
	}
	return all
}

func (d document) at(path string) document {
	d.t.Helper()
	for step := range strings.SplitSeq(path, ".") {
		if list, ok := d.root.([]any); ok && step == "0" {
			d.root = list[0]
		} else if table, _ := d.root.(map[string]any); table[step] != nil {
			d.root = table[step]
		} else {
			d.t.Fatalf("%s has no %s", path, step)
		}
	}
	return d
}

func (d document) is(path string, want any) {
	d.t.Helper()
	if got := d.at(path).root; fmt.Sprint(got) != fmt.Sprint(want) {
		d.t.Errorf("%s is %v, want %v", path, got, want)
	}
}

func assignments(text []byte) map[string]string {
	found := map[string]string{}
	for _, match := range regexp.MustCompile(`(?m)^[^#\n]+`).FindAll(text, -1) {
		for _, pair := range regexp.MustCompile(`(SAMETICK_\w+)=(\S+)`).FindAllSubmatch(match, -1) {
			found[string(pair[1])] = string(pair[2])
		}
	}
	return found
}

// served returns what serve makes of some variables, the later over the earlier. It fails for any that serve does not read.
func served(t *testing.T, grace time.Duration, layers ...map[string]string) serveCommand {
	t.Helper()
	set := map[string]string{}
	for _, layer := range layers {
		maps.Copy(set, layer)
	}
	for name, value := range set {
		t.Setenv(name, value)
	}
	var all commands
	given := &variables{used: map[*kong.Flag]string{}}
	if _, err := kong.Must(&all, kong.Resolvers(given)).Parse([]string{"serve"}); err != nil {
		t.Fatal(err)
	}
	for flag := range given.used {
		delete(set, variableOf(flag.Value))
	}
	if err := all.Serve.check(); err != nil || len(set) > 0 {
		t.Errorf("serve does not read %v, and its check gives %v", set, err)
	}
	if grace < all.Serve.DrainTimeout+stopTime {
		t.Errorf("the server is killed after %v, but drains for %v", grace, all.Serve.DrainTimeout)
	}
	return all.Serve
}

func portOf(address string) string { return address[strings.LastIndex(address, ":")+1:] }

func TestDeployedImageRunsTheProgramThatItBuilt(t *testing.T) {
	file := deployed(t, "Dockerfile")
	c := served(t, time.Hour, assignments(file))
	module, _ := os.ReadFile("../go.mod")
	for _, want := range []string{
		fmt.Sprintf("EXPOSE %s/tcp %[1]s/udp", portOf(c.Addr)),
		" build --output /out/sametick ", `ENTRYPOINT ["/app/sametick"]`,
		"golang:" + string(regexp.MustCompile(`\ngo (\d+\.\d+)`).FindSubmatch(module)[1]),
	} {
		if !bytes.Contains(file, []byte(want)) {
			t.Errorf("the Dockerfile lacks %q", want)
		}
	}
}

func TestDeployedUnitOutlastsItsDrain(t *testing.T) {
	file := deployed(t, "sametick.service")
	grace, _ := time.ParseDuration(string(regexp.MustCompile(`TimeoutStopSec=(\S+)`).FindSubmatch(file)[1]))
	if c := served(t, grace, assignments(file)); !strings.HasPrefix(c.AdminAddr, "127.0.0.1:") {
		t.Errorf("the unit gives %+v", c)
	}
}

func TestDeployedComposeServersAreReachedWhereTheySay(t *testing.T) {
	services, urls := documents(t, "compose.yaml")[0].at("services"), map[string]bool{}
	defaults := regexp.MustCompile(`\$\{\w+:-(.*?)}`)
	for _, name := range []string{"one", "two", "three"} {
		service, environment := services.at(name), map[string]string{}
		for variable, value := range service.at("environment").root.(map[string]any) {
			environment[variable] = defaults.ReplaceAllString(value.(string), "$1")
		}
		grace, _ := time.ParseDuration(service.at("stop_grace_period").root.(string))
		c := served(t, grace, assignments(deployed(t, "Dockerfile")), environment)
		game, ports := fmt.Sprintf(`\S+:%s:%s`, portOf(c.PublicURL), portOf(c.Addr)), fmt.Sprint(service.at("ports").root)
		if !regexp.MustCompile(`^\[`+game+`/tcp `+game+`/udp 127.0.0.1:\d+`+c.AdminAddr+`/tcp]$`).MatchString(ports) || urls[c.PublicURL] || c.Redis == "" {
			t.Errorf("%s has the ports %s for %+v", name, ports, c)
		}
		urls[c.PublicURL] = true
	}
}

func TestDeployedFleetAgreesWithItsServersItsAutoscalerAndItsService(t *testing.T) {
	both := documents(t, "fleet.yaml")
	fleet, scaler, service := both[0], both[1].at("spec"), documents(t, "service.yaml")[0].at("spec")
	server := fleet.at("spec.template.spec")
	pod, environment := server.at("template"), map[string]string{}
	for _, item := range pod.at("spec.containers.0.env").root.([]any) {
		variable := item.(map[string]any)
		value, plain := variable["value"].(string)
		if !plain {
			value = "redis://from-a-secret"
		}
		environment[variable["name"].(string)] = value
	}
	grace, _ := time.ParseDuration(fmt.Sprint(pod.at("spec.terminationGracePeriodSeconds").root, "s"))
	c := served(t, grace, assignments(deployed(t, "Dockerfile")), environment)
	if sidecars := []string{"8080", "9357", "9358"}; !c.Agones || slices.Contains(sidecars, portOf(c.Addr)) || slices.Contains(sidecars, portOf(c.AdminAddr)) {
		t.Errorf("the Fleet gives %+v, where the sidecar has the ports %v", c, sidecars)
	}
	fleet.is("spec.allocationOverflow.labels."+agones.DrainLabel, true)
	server.is("ports.0.containerPort", portOf(c.Addr))
	server.is("ports.0.protocol", "TCPUDP")
	server.is("counters.rooms.capacity", c.MaxRooms)
	server.is("counters.players.count", 0)
	pod.is("spec.containers.0.readinessProbe.httpGet.port", portOf(c.Addr))
	pod.is("spec.containers.0.volumeMounts.0.mountPath", strings.TrimSuffix(c.TLSCert, "/tls.crt"))
	scaler.is("fleetName", fleet.at("metadata.name").root)
	scaler.is("policy.counter.key", "rooms")
	service.is("ports.0.targetPort", portOf(c.Addr))
	service.is("selector", pod.at("metadata.labels").root)
}
