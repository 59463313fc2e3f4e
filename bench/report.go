package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"text/tabwriter"

	"github.com/sametick/sametick/remote"
)

// A report is all that a run found.
type report struct {
	Machine     string     `json:"machine"`
	Versions    string     `json:"versions"`
	Rounds      int        `json:"rounds"`
	Seconds     float64    `json:"seconds"`
	SparseInput bool       `json:"sparse_input"`
	Outcomes    []*outcome `json:"workloads"`
}

// An outcome is what was found of one workload.
type outcome struct {
	workload
	Name     string           `json:"name"`
	Trials   map[side][]trial `json:"trials"`
	Verified map[side]int     `json:"true_states"` // how many states of entities equalled the server's
}

func newOutcome(w workload) *outcome { return &outcome{w, w.name, map[side][]trial{}, map[side]int{}} }

func (o *outcome) sides() []side {
	sides := []side{colyseus}
	for _, over := range o.transports() {
		sides = append(sides, ours(over), floor(over))
	}
	return sides
}

// values returns one figure of each of a side's trials, least first.
func (o *outcome) values(s side, of func(trial) float64) (values []float64) {
	for _, t := range o.Trials[s] {
		values = append(values, of(t))
	}
	slices.Sort(values)
	return values
}

func (o *outcome) median(s side, m measure) float64 { return median(o.values(s, m.ofTrial)) }

func (m measure) ofTrial(t trial) float64 { return m.of(t.cost) }

func median(sorted []float64) float64 { return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2 }

// A verdict is a ratio of two medians, and the most that it should be.
type verdict struct{ ratio, target float64 }

func (o *outcome) againstColyseus(m measure) verdict {
	return verdict{o.median(ours(remote.WebSocket), m) / o.median(colyseus, m), m.of(o.target)}
}

func (o *outcome) againstFloor(over remote.Transport) verdict {
	return verdict{o.median(ours(over), serverCPU) / o.median(floor(over), serverCPU), o.overFloor}
}

func (v verdict) met() bool { return v.ratio <= v.target }

func (v verdict) String() string {
	if v.met() {
		return fmt.Sprintf("%s\ttarget %s\tmet", share(v.ratio), share(v.target))
	}
	return fmt.Sprintf("%s\ttarget %s\tMISSED by %.1f%%", share(v.ratio), share(v.target), (v.ratio/v.target-1)*100)
}

// share writes a ratio as 1/4.5 or 1.25×.
func share(ratio float64) string {
	if ratio < 0.9 {
		return fmt.Sprintf("1/%.3g", 1/ratio)
	}
	return fmt.Sprintf("%.3g×", ratio)
}

// figure writes a number with no decimals, and with commas between the thousands.
func figure(value float64) string {
	text := strconv.FormatFloat(value, 'f', 0, 64)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func (r report) method() string {
	method := fmt.Sprintf("Medians of %d × %v s, interleaved, on loopback.", r.Rounds, r.Seconds)
	if r.SparseInput {
		method += " Colyseus was sent input only when it changed."
	}
	return method
}

func (r report) print(out io.Writer) {
	fmt.Fprintf(out, "%s\n%s\n%s\n", r.Machine, r.Versions, r.method())
	for _, o := range r.Outcomes {
		fmt.Fprintln(out)
		o.print(out)
	}
}

func (o *outcome) print(out io.Writer) {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%s\tDown B/s\tUp B/s\tPackets/s down, up\tCPU µs/client-s (range)\tResident MB\tTrue states\n", o.title)
	for _, s := range o.sides() {
		middle := func(of func(trial) float64) float64 { return median(o.values(s, of)) }
		cpu, verified := o.values(s, serverCPU.ofTrial), "-"
		if n, ok := o.Verified[s]; ok {
			verified = figure(float64(n))
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%.1f, %.1f\t%s (%s to %s)\t%.1f\t%s\n", s,
			figure(o.median(s, bytesDown)), figure(middle(func(t trial) float64 { return t.Up })),
			middle(func(t trial) float64 { return t.PacketsDown }), middle(func(t trial) float64 { return t.PacketsUp }),
			figure(median(cpu)), figure(cpu[0]), figure(cpu[len(cpu)-1]), o.median(s, memory), verified)
	}
	fmt.Fprintln(table)
	for _, m := range measures {
		fmt.Fprintf(table, "  %s, against Colyseus\t%v\n", m.name, o.againstColyseus(m))
	}
	if o.overFloor > 0 {
		fmt.Fprintf(table, "  Server CPU, against the floor on WebTransport\t%v\n", o.againstFloor(remote.WebTransport))
	}
	fmt.Fprintf(table, "  Server CPU, against the floor on WebSocket\t%s\n", share(o.againstFloor(remote.WebSocket).ratio))
	_ = table.Flush() // Nothing can be done about a terminal that takes no output.
}
