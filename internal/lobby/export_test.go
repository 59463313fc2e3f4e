package lobby

import "time"

// HoldSeats keeps the seats of a hosted room for an hour, with no connections.
func (l *Lobby) HoldSeats(id string) {
	if r, err := l.room(id); err == nil {
		_ = r.do(func(now time.Duration) error {
			for _, m := range r.keeper.(*mesh).members {
				m.heldUntil = now + time.Hour
			}
			return nil
		})
	}
}
