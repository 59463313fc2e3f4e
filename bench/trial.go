package main

import (
	"context"
	"fmt"
	"time"
)

const (
	// warmUp is for Node's compiler, and for the joins to be over on both sides.
	warmUp = 3 * time.Second

	// setUpLimit is what a trial may take besides its measured time, so that a stuck child fails it.
	setUpLimit = 2 * time.Minute
)

// A tally is what one client has counted since it connected. Bytes are those of
// messages or datagrams, without the transport's framing.
type tally struct {
	BytesDown, BytesUp     float64
	PacketsDown, PacketsUp float64
	Snapshots              float64
	Updates                float64 // states of entities that were decoded
	Skimmed                float64 // snapshots that were counted, and not decoded
}

// plus returns the sum of t and a multiple of another.
func (t tally) plus(times float64, other tally) tally {
	return tally{
		t.BytesDown + times*other.BytesDown, t.BytesUp + times*other.BytesUp,
		t.PacketsDown + times*other.PacketsDown, t.PacketsUp + times*other.PacketsUp,
		t.Snapshots + times*other.Snapshots, t.Updates + times*other.Updates, t.Skimmed + times*other.Skimmed,
	}
}

// A crowd is the clients of one server.
type crowd interface {
	tallies() ([]tally, error)
	stop()
}

// A sightedCrowd plays the swarm, and can say what each of its clients has of it.
type sightedCrowd interface {
	crowd
	look() ([]scene, error)
}

// usage is a process's processor time so far, user and system, and its resident bytes now.
type usage struct {
	cpu      time.Duration
	resident float64
}

// A trial is one measurement of one server. Rates are means over its clients.
type trial struct {
	cost
	Up          float64 `json:"up_bytes_per_client_s"`
	PacketsDown float64 `json:"packets_down_per_client_s"`
	PacketsUp   float64 `json:"packets_up_per_client_s"`
	Snapshots   float64 `json:"snapshots_per_client_s"`
}

type reading struct {
	at      time.Time
	tallies []tally
	usage
}

func read(server *child, clients crowd) (r reading, err error) {
	if r.tallies, err = clients.tallies(); err != nil {
		return r, err
	}
	r.at = time.Now()
	r.usage, err = usageOf(server.cmd.Process.Pid)
	return r, err
}

// watch measures a server whose clients have joined. It also returns each client's counts for a second.
func watch(ctx context.Context, server *child, clients crowd, length time.Duration) (trial, []tally, error) {
	var readings [2]reading
	for i, wait := range []time.Duration{warmUp, length} {
		err := sleep(ctx, wait)
		if err == nil {
			readings[i], err = read(server, clients)
		}
		if err != nil {
			return trial{}, nil, err
		}
	}
	t, rates := between(readings[0], readings[1])
	return t, rates, nil
}

func between(before, after reading) (trial, []tally) {
	seconds, clients := after.at.Sub(before.at).Seconds(), float64(len(after.tallies))
	var rates []tally
	var mean tally
	for i, t := range after.tallies {
		rates = append(rates, tally{}.plus(1/seconds, t.plus(-1, before.tallies[i])))
		mean = mean.plus(1/clients, rates[i])
	}
	cpu := (after.cpu - before.cpu).Seconds() * 1e6 / seconds / clients
	return trial{cost{mean.BytesDown, cpu, after.resident / 1e6}, mean.BytesUp, mean.PacketsDown, mean.PacketsUp, mean.Snapshots}, rates
}

// watchSwarm measures a server of the swarm, and checks what its clients got.
func watchSwarm(ctx context.Context, w workload, server *child, clients sightedCrowd, length time.Duration) (trial, error) {
	t, rates, err := watch(ctx, server, clients, length)
	if err != nil {
		return t, err
	}
	if err := checkRates(w, rates, length); err != nil {
		return t, err
	}
	began := time.Now()
	looks, err := lookRepeatedly(ctx, clients, 2)
	if err != nil {
		return t, err
	}
	return t, checkMotion(w, looks[0], looks[1], time.Since(began))
}

// lookInterval is long enough for every entity to move visibly.
const lookInterval = 400 * time.Millisecond

func lookRepeatedly(ctx context.Context, clients sightedCrowd, times int) (looks [][]scene, err error) {
	for {
		scenes, err := clients.look()
		if looks = append(looks, scenes); err != nil || len(looks) == times {
			return looks, err
		}
		if err := sleep(ctx, lookInterval); err != nil {
			return nil, err
		}
	}
}

// verify compares what clients have, several times over, with what a witnessed server had.
// It returns how many states of entities that was.
func verify(ctx context.Context, w workload, clients sightedCrowd, testify func() ([]scene, error)) (int, error) {
	const times = 5
	if err := sleep(ctx, warmUp); err != nil {
		return 0, err
	}
	looks, err := lookRepeatedly(ctx, clients, times)
	if err != nil {
		return 0, err
	}
	truth, err := testify()
	if err != nil {
		return 0, err
	}
	compared := 0
	for _, scenes := range looks {
		for i, seen := range scenes {
			n, err := checkTruth(w, seen, truth)
			if err != nil {
				return 0, fmt.Errorf("client %d: %w", i+1, err)
			}
			compared += n
		}
	}
	return compared, nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
