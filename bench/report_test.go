package main

import (
	"bytes"
	"encoding/xml"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/remote"
)

func TestTrialIsPerClientAndPerSecondOfTheMeasuredTime(t *testing.T) {
	began := time.Now()
	before := reading{began, []tally{{BytesDown: 1000}, {BytesDown: 50}}, usage{time.Second, 9e6}}
	after := reading{began.Add(4 * time.Second), []tally{{BytesDown: 1400}, {BytesDown: 1250}}, usage{1008 * time.Millisecond, 20e6}}
	got, rates := between(before, after)
	if got.cost != (cost{Down: 200, CPU: 1000, Memory: 20}) || rates[0].BytesDown != 100 || rates[1].BytesDown != 300 {
		t.Errorf("got %+v from %+v", got, rates)
	}
}

func TestMedian(t *testing.T) {
	if one, odd, even := median([]float64{7}), median([]float64{1, 2, 90}), median([]float64{1, 2, 4, 90}); one != 7 || odd != 2 || even != 3 {
		t.Errorf("got %v, %v and %v", one, odd, even)
	}
}

func TestTableAndPlotJudgeMediansAgainstTheTargets(t *testing.T) {
	o := newOutcome(workloads[0])
	for s, costs := range map[side][]cost{
		colyseus:                   {{6000, 2000, 120}, {90000, 1, 120}, {5000, 2100, 120}},
		ours(remote.WebSocket):     {{1000, 1250, 40}},
		floor(remote.WebSocket):    {{1000, 1000, 10}},
		ours(remote.WebTransport):  {{1000, 2400, 40}},
		floor(remote.WebTransport): {{1000, 2000, 10}},
	} {
		for _, c := range costs {
			o.Trials[s] = append(o.Trials[s], trial{cost: c})
		}
	}
	r := report{Machine: "<a machine>", Outcomes: []*outcome{o}}
	var printed bytes.Buffer
	r.print(&printed)
	table := strings.Join(strings.Fields(printed.String()), " ")
	for _, want := range []string{
		"2,000 (1 to 2,100)", "Bytes down, against Colyseus 1/6 target 1/5 met", "1/1.6 target 1/2 MISSED by 25.0%",
		"memory, against Colyseus 1/3 target 1/3 met", "WebTransport 1.2× target 1.3× met", "WebSocket 1.25×",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("%q is not in:\n%s", want, &printed)
		}
	}

	var plot struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(r.plot(), &plot); err != nil {
		t.Fatal(err)
	}
	texts := strings.Join(plot.Texts, "\n")
	for _, want := range []string{"6,000", "1/6 of Colyseus (target 1/5)", "1/1.6 of Colyseus (misses 1/2)", "1.2× the floor", "<a machine>"} {
		if !strings.Contains(texts, want) {
			t.Errorf("%q is not in:\n%s", want, texts)
		}
	}
}

func TestNodeMustRunTypeScript(t *testing.T) {
	for version, want := range map[string]bool{"v20.20.2": false, "v22.17.1": false, "v22.18.0": true, "v23.1.0": false, "v24.0.0": true, "": false} {
		if newEnough(version) != want {
			t.Errorf("%q: want %v", version, want)
		}
	}
}

func TestFlagsAreHeldToTheirLimits(t *testing.T) {
	for f, complaint := range map[flags]string{
		{Rounds: 1, Seconds: maxSeconds, Workload: "mobs"}: "",
		{Rounds: 0, Seconds: 8}:                            "--rounds",
		{Rounds: 1, Seconds: maxSeconds + 1}:               "--seconds",
		{Rounds: 1, Seconds: 8, Workload: "large"}:         "[small crowd mobs]",
	} {
		expect(t, "flags", f.Validate(), complaint)
	}
}
