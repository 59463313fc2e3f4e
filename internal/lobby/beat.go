package lobby

import "time"

const (
	// beatInterval is a whole number of snapshots at the usual rates.
	beatInterval = 100 * time.Millisecond

	// roomsInStep bounds how many rooms a tick may have to wait for. Each further lot of
	// them is beatShift earlier, which divides no usual tick, so a busy server's work is spread out.
	roomsInStep = 16
	beatShift   = 6367 * time.Microsecond
)

// beat returns the time, at or just before now, from which a new room is to count its ticks.
// Rooms whose ticks fall together share a wake-up of the process, which costs more than a small room's tick.
func (l *Lobby) beat(r *room, now time.Duration) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	sizes := map[int]int{}
	for _, other := range l.rooms {
		sizes[other.lot]++
	}
	for r.lot = 1; sizes[r.lot] >= roomsInStep; {
		r.lot++
	}
	return now - (now+time.Duration(r.lot-1)*beatShift)%beatInterval
}
