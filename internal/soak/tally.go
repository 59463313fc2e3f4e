//go:build unix

package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// A tally counts what the bots did, so that a run in which they did nothing cannot pass.
type tally struct {
	mu       sync.Mutex
	deeds    map[string]int // begins with a zero for each that must happen
	failures map[string]int
}

func newTally(expected []string) *tally {
	t := &tally{deeds: map[string]int{}, failures: map[string]int{}}
	for _, deed := range expected {
		t.deeds[deed] = 0
	}
	return t
}

func (t *tally) count(deed string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.deeds[deed]++
}

func (t *tally) fail(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.failures[err.Error()]++
}

// report prints the counts once the bots have gone. It fails if something never
// happened, or if over one visit in a hundred went wrong.
func (t *tally) report() (err error) {
	fmt.Println()
	for _, deed := range slices.Sorted(maps.Keys(t.deeds)) {
		if fmt.Printf("%7d %s\n", t.deeds[deed], deed); t.deeds[deed] == 0 {
			err = errors.Join(err, fmt.Errorf("there were no %s: run for longer, or with more bots", deed))
		}
	}
	failed := 0
	for _, failure := range slices.Sorted(maps.Keys(t.failures)) {
		fmt.Printf("%7d failed: %s\n", t.failures[failure], failure)
		failed += t.failures[failure]
	}
	if failed*100 > t.deeds[visits] {
		err = errors.Join(err, fmt.Errorf("%d of %d visits failed", failed, t.deeds[visits]))
	}
	return err
}
