// Package metric holds a server's figures until package admin hands them to Prometheus' client.
// That client imports expvar, which puts a program's command line on http.DefaultServeMux, so
// the packages that every server needs count here instead of importing it.
package metric

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A Set is a server's metrics. The zero value is empty, and all of it is safe for concurrent use.
type Set struct {
	mu       sync.Mutex
	families []Family
}

// A Family is one metric, with a series for each list of values of its labels.
type Family struct {
	Name, Help string
	Labels     []string
	// Read yields each series as a *Counter, a *Histogram, or a gauge's float64.
	Read func(yield func(series any, labels []string))
}

// Families returns the metrics in the order in which they were added.
func (s *Set) Families() []Family {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.families)
}

func (s *Set) add(f Family) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.families = append(s.families, f)
}

// Gauge adds a metric that is read at each scrape, so read must wait for no room and no network.
func (s *Set) Gauge(name, help string, read func(report func(value float64, labels ...string)), labels ...string) {
	s.add(Family{name, help, labels, func(yield func(any, []string)) {
		read(func(value float64, labels ...string) { yield(value, labels) })
	}})
}

// Counters adds a metric that only rises.
func (s *Set) Counters(name, help string, labels ...string) *Vector[Counter] {
	return addVector(s, Family{Name: name, Help: help, Labels: labels}, func() *Counter { return new(Counter) })
}

// Histograms adds a metric of times, with buckets that end at bounds, which ascend.
func (s *Set) Histograms(name, help string, bounds []time.Duration, labels ...string) *Vector[Histogram] {
	return addVector(s, Family{Name: name, Help: help, Labels: labels}, func() *Histogram {
		return &Histogram{bounds: bounds, counts: make([]atomic.Uint64, len(bounds)+1)}
	})
}

// A Vector is the series of one metric. None is ever dropped, so no label may hold a room, a player or other text from outside.
type Vector[T any] struct {
	create func() *T
	series sync.Map // by their labels' values, joined
}

const joint = "\x00"

func addVector[T any](s *Set, f Family, create func() *T) *Vector[T] {
	v := &Vector[T]{create: create}
	if len(f.Labels) == 0 {
		v.With()
	}
	f.Read = func(yield func(any, []string)) {
		for key, series := range v.series.Range {
			yield(series, strings.Split(key.(string), joint)[:len(f.Labels)])
		}
	}
	s.add(f)
	return v
}

// With returns a series, which starts at zero. It allocates, so what counts often keeps the result.
func (v *Vector[T]) With(labels ...string) *T {
	key := strings.Join(labels, joint)
	series, known := v.series.Load(key)
	if !known {
		series, _ = v.series.LoadOrStore(key, v.create())
	}
	return series.(*T)
}

// A Counter is a series that only rises.
type Counter struct{ total atomic.Uint64 }

// Add does nothing unless n is above zero.
func (c *Counter) Add(n int) {
	if n > 0 {
		c.total.Add(uint64(n))
	}
}

// Total returns all that has been added.
func (c *Counter) Total() uint64 { return c.total.Load() }

// A Histogram is a series of times.
type Histogram struct {
	bounds []time.Duration
	counts []atomic.Uint64 // the last is for what is over every bound
	micros atomic.Uint64   // in nanoseconds, a big server's round trips would overflow within years
}

// Observe counts n things that took total between them, each at their mean.
func (h *Histogram) Observe(total time.Duration, n int) {
	if n <= 0 {
		return
	}
	total = max(total, 0)
	bucket, _ := slices.BinarySearch(h.bounds, total/time.Duration(n))
	h.counts[bucket].Add(uint64(n))
	h.micros.Add(uint64((total + time.Microsecond/2) / time.Microsecond))
}

// Read returns how many there were, their sum in seconds, and how many took at most each bound, in seconds.
func (h *Histogram) Read() (count uint64, sum float64, upTo map[float64]uint64) {
	upTo = make(map[float64]uint64, len(h.bounds))
	for i := range h.counts {
		if count += h.counts[i].Load(); i < len(h.bounds) {
			upTo[h.bounds[i].Seconds()] = count
		}
	}
	return count, float64(h.micros.Load()) / 1e6, upTo
}
