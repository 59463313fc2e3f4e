package main

import "fmt"

// What internal/swarm and colyseus/ both do. The checks hold them to it.
const (
	sendRate = 30  // snapshots a second
	edge     = 256 // metres from the middle
	swing    = 2   // metres above or below it
	speed    = 5   // metres a second
)

// A workload is rooms of the swarm, with what Sametick may cost there.
type workload struct {
	name, title          string
	rooms, players, mobs int
	// target is the most of each figure, as a share of Colyseus's.
	target cost
	// overFloor is the most processor time over WebTransport, as a multiple of the floor's. With 0, that is not run.
	overFloor float64
}

var workloads = []workload{
	{"small", "10 rooms × 16 players", 10, 16, 0, cost{1. / 5, 1. / 2, 1. / 3}, 1.3},
	{"crowd", "1 room × 100 players", 1, 100, 0, cost{1. / 8, 1. / 2, 1. / 3}, 0},
	{"mobs", "32 players + 1,000 mobs", 1, 32, 1000, cost{1. / 10, 1. / 3, 1. / 2}, 0},
}

func (w workload) clients() int { return w.rooms * w.players }

// entities returns how many there are in one room.
func (w workload) entities() int { return w.players + w.mobs }

// A cost is what a server spends.
type cost struct {
	Down   float64 `json:"down_bytes_per_client_s"`
	CPU    float64 `json:"server_cpu_us_per_client_s"`
	Memory float64 `json:"server_resident_mb"`
}

// A measure is one part of a cost.
type measure struct {
	name, unit string
	of         func(cost) float64
}

var (
	bytesDown = measure{"Bytes down", "B/s a client", func(c cost) float64 { return c.Down }}
	serverCPU = measure{"Server CPU", "µs a client-second", func(c cost) float64 { return c.CPU }}
	memory    = measure{"Resident memory", "MB", func(c cost) float64 { return c.Memory }}
	measures  = []measure{bytesDown, serverCPU, memory}
)

// pick returns the workload of a name, or all of them for none.
func pick(name string) ([]workload, error) {
	if name == "" {
		return workloads, nil
	}
	var names []string
	for _, w := range workloads {
		if w.name == name {
			return []workload{w}, nil
		}
		names = append(names, w.name)
	}
	return nil, fmt.Errorf("there is no workload %q: use one of %v", name, names)
}
