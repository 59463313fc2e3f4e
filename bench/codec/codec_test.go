package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/netsim"
)

func TestEveryCodecDecodesWhatItEncoded(t *testing.T) {
	for _, l := range []workload{
		{"Arena", arena.Game, 3 * time.Second, []netsim.Option{netsim.Bots(4)}, ""},
		{"Wizards", wizards.Game, 8 * time.Second, []netsim.Option{netsim.Bots(3)}, ""},
	} {
		r := l.record()
		for _, from := range []baselines{{1, 1}, {4, 2}} {
			trial := r.trial(from)
			if trial.entities < 100 {
				t.Fatalf("%s has only %d changed entities", l.name, trial.entities)
			}
			for _, c := range codecs {
				sender, receiver := c.open(), c.open()
				for _, sent := range trial.packets {
					got := unread(sent)
					if receiver.decode(sender.encode(sent), got); !slices.EqualFunc(got, sent, sameRows) {
						t.Fatalf("%q decoded tick %d of %s wrongly", c.name, sent[0].tick, l.name)
					}
				}
			}
		}
	}
}

// unread returns a packet as a client has it before decoding.
func unread(sent packet) (p packet) {
	for _, b := range sent {
		blank := *b
		blank.changes = nil
		for _, c := range b.changes {
			blank.changes = append(blank.changes, change{slices.Clone(c.base[0]), c.base})
		}
		p = append(p, &blank)
	}
	return p
}

func sameRows(a, b *batch) bool {
	return slices.EqualFunc(a.changes, b.changes, func(a, b change) bool { return slices.Equal(a.row, b.row) })
}

func TestTheRangeCoderReturnsAnyBitsAndComesCloseToTheirEntropy(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, odds := range []float64{0.001, 0.1, 0.5, 0.97} {
		for _, length := range []int{0, 1, 2, 7, 30, 31, 32, 33, 200, 50_000} {
			var e rangeEncoder
			var sending, receiving context
			e.reset()
			sent := make([]bool, length)
			for i := range sent {
				sent[i] = e.code(&sending, random.Float64() < odds)
			}
			data := e.finish()
			d := newRangeDecoder(data)
			for i, bit := range sent {
				if d.code(&receiving, false) != bit {
					t.Fatalf("at odds of %v, bit %d of %d came back wrong", odds, i, length)
				}
			}
			entropy := -odds*math.Log2(odds) - (1-odds)*math.Log2(1-odds)
			if each := float64(8*len(data)) / float64(length); length > 1000 && math.Abs(each-entropy) > 0.02 {
				t.Errorf("at odds of %v a bit took %.3f, and its entropy is %.3f", odds, each, entropy)
			}
		}
	}
}
