//go:build !js

package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/netsim"
)

// An explanation gathers what the clients of a simulation explain.
type explanation struct {
	Corrections []ofCorrection `json:"corrections"`
	Shots       []ofShot       `json:"shots"`
	// Traffic is in bytes a second, to the mean client.
	Traffic []client.Traffic `json:"traffic"`

	lines           io.Writer // if set, records go there as they come, and are not kept
	corrected, shot map[string]int
	traffic         map[int][]client.Traffic // by client
	frames          map[int]int
}

type ofCorrection struct {
	Player int `json:"player"`
	client.Correction
}

type ofShot struct {
	Player int `json:"player"`
	client.Shot
}

func newExplanation(lines io.Writer) *explanation {
	return &explanation{
		Corrections: []ofCorrection{}, Shots: []ofShot{}, lines: lines, corrected: map[string]int{}, shot: map[string]int{},
		traffic: map[int][]client.Traffic{}, frames: map[int]int{},
	}
}

// framesPerReading keeps the cost of reading the traffic small.
const framesPerReading = 6

func (x *explanation) frame(i int, c *client.Client) {
	c.Explain(true)
	if x.frames[i]++; x.frames[i]%framesPerReading == 0 && c.Status() == client.Playing {
		x.traffic[i] = c.Vitals().Traffic
	}
	for _, record := range c.TakeCorrections() {
		if x.corrected[string(record.Cause)]++; !x.print(i, record) {
			x.Corrections = append(x.Corrections, ofCorrection{i + 1, record})
		}
	}
	for _, record := range c.TakeShots() {
		if x.shot[string(record.Cause)]++; !x.print(i, record) {
			x.Shots = append(x.Shots, ofShot{i + 1, record})
		}
	}
}

func (x *explanation) print(i int, record fmt.Stringer) bool {
	if x.lines != nil {
		fmt.Fprintf(x.lines, "Player %d, %v\n", i+1, record)
	}
	return x.lines != nil
}

// printWith writes the report of a run of some seconds, with what was explained in it.
func (x *explanation) printWith(w io.Writer, report netsim.Report, seconds float64) error {
	x.Traffic = []client.Traffic{}
	for _, i := range slices.Sorted(maps.Keys(x.traffic)) {
		x.Traffic = addTraffic(x.Traffic, x.traffic[i], 1/seconds/float64(len(x.traffic)))
	}
	if x.lines == nil {
		return printReport(w, struct {
			netsim.Report
			Explained *explanation `json:"explained"`
		}{report, x}, true)
	}
	fmt.Fprintf(w, "\nCorrections: %s\nShots: %s\n\nBytes a second to each client\n", formatFigure(x.corrected), formatFigure(x.shot))
	for _, part := range x.Traffic {
		fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf("%9.1f  %s  %s", part.Bytes, part.Name, largestFields(part.Fields)), " "))
	}
	fmt.Fprintln(w)
	return printReport(w, report, false)
}

// addTraffic adds a share of some traffic to a sum, which it keeps in order of size.
func addTraffic(sum, parts []client.Traffic, share float64) []client.Traffic {
	for _, part := range parts {
		i := slices.IndexFunc(sum, func(other client.Traffic) bool { return other.Name == part.Name })
		if i < 0 {
			i, sum = len(sum), append(sum, client.Traffic{Name: part.Name})
		}
		sum[i].Bytes, sum[i].Fields = sum[i].Bytes+part.Bytes*share, addTraffic(sum[i].Fields, part.Fields, share)
	}
	slices.SortStableFunc(sum, func(a, b client.Traffic) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return sum
}

func largestFields(fields []client.Traffic) string {
	const most = 8
	var list []string
	for _, f := range fields[:min(len(fields), most)] {
		list = append(list, fmt.Sprintf("%s %.1f", f.Name, f.Bytes))
	}
	if len(fields) > most {
		list = append(list, fmt.Sprintf("and %d more", len(fields)-most))
	}
	if list == nil {
		return ""
	}
	return "(" + strings.Join(list, ", ") + ")"
}
