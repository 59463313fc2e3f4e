// Codec compares ways to code an entity against what a client already has. It records the snapshots of
// bots' matches, and prints the bits that each codec takes for a changed entity, and the time.
//
// The bits are those of public fields, with all side information and the padding of each packet. Ids
// and packet headers are left out. They are the same on every machine, and the times are not.
package main

import (
	"fmt"
	"os"
	"text/tabwriter"
	"time"
)

// staleAge is about how old a client's newest baseline is on the rough network.
const staleAge = 200 * time.Millisecond

// A codec is one end of a connection.
type codec interface {
	// encode returns bytes that are good until its next call.
	encode(packet) []byte
	// decode sets the rows of a packet, which on entry are copies of their newest baselines.
	decode([]byte, packet)
}

// Each plan adds to the one before it. The range coders take the first.
var codecs = []struct {
	name string
	open func() codec
}{
	{"line, adaptive Rice", func() codec { return newAdaptive() }},
	{"plan: hold or line", func() codec { return &planned{planner: planner{predictors: []predictor{hold, linear}}} }},
	{"  + parabola", func() codec { return &planned{planner: planner{predictors: []predictor{hold, linear, quadratic}}} }},
	{"  + rate", func() codec { return &planned{planner: planner{predictors: []predictor{hold, linear, carried}}} }},
	{"  + zero flag", func() codec {
		return &planned{planner: planner{predictors: []predictor{hold, linear, carried}, flags: true}}
	}},
	{"  + thrifty discrete", func() codec {
		return &planned{planner: planner{predictors: []predictor{hold, linear, carried}, flags: true}, discrete: discreteCode{thrifty: true}}
	}},
	{"range coder, reset", func() codec { return newRanged(false) }},
	{"range coder, kept", func() codec { return newRanged(true) }},
}

func main() {
	fmt.Printf("Bits for a changed entity. Its newest baseline is fresh (1 snapshot old) or stale (%v), and the gap between\n", staleAge)
	fmt.Println("baselines is in snapshots. Discrete is the part, fresh and stale, that is for fields that are not blended.")
	fmt.Println("The time is that of encoding with fresh baselines, and takes in a plan's search of every choice.")
	for _, l := range workloads {
		if err := compare(l.name, l.record()); err != nil {
			fmt.Fprintln(os.Stderr, "codec:", err)
			os.Exit(1)
		}
	}
}

// compare prints the table of one recording.
func compare(name string, r recording) error {
	age := int(r.game.Ticks(staleAge) / r.game.TicksPerSnapshot())
	trials := []trial{r.trial(baselines{1, 1})}
	for _, gap := range []int{1, (age + 1) / 2, age} {
		trials = append(trials, r.trial(baselines{age, gap}))
	}
	if trials[1].entities == 0 {
		return fmt.Errorf("nothing changed in %s: check that its match gets under way", name)
	}
	fmt.Printf("\n%s: %d snapshots, %d changed entities\n", name, len(r.snapshots), trials[0].entities)
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintf(out, "\tfresh\tstale, gap 1\tgap %d\tgap %d\tdiscrete\tns\t\n", (age+1)/2, age)
	for _, c := range codecs {
		fmt.Fprintf(out, "%-20s\t", c.name)
		var results []result
		for i, t := range trials {
			results = append(results, t.run(c.open()))
			fmt.Fprintf(out, "%.2f\t", results[i].bits)
		}
		if _, counted := c.open().(*planned); counted {
			fmt.Fprintf(out, "%.1f, %.1f", results[0].discreteBits, results[1].discreteBits)
		}
		fmt.Fprintf(out, "\t%.0f\t\n", results[0].nanoseconds)
	}
	return out.Flush()
}

// A result is what a codec took for each entity.
type result struct{ bits, discreteBits, nanoseconds float64 }

func (t trial) run(c codec) result {
	size, began := 0, time.Now()
	for _, p := range t.packets {
		size += len(c.encode(p))
	}
	n := float64(t.entities)
	r := result{bits: float64(8*size) / n, nanoseconds: float64(time.Since(began)) / n}
	if p, ok := c.(*planned); ok {
		r.discreteBits = float64(p.discreteBits) / n
	}
	return r
}
