package client

import (
	"slices"

	"github.com/sametick/sametick/internal/snapshot"
)

// An own is a Predicted entity of the player's.
type own struct {
	timeline
	track     *snapshot.Track
	number    int64 // the last snapshot that was compared
	confirmed int64 // the last tick that the server has spoken for
}

// confirm takes the server's state for a tick. It reports whether that is news, and
// whether it contradicts a prediction of something that could have been predicted.
func (o *own) confirm(tick int64, truth *snapshot.Sample) (news, wrong bool) {
	guess := o.at(tick)
	o.number, o.confirmed = truth.Number, tick
	if guess != nil && guess.life == truth.Life && slices.Equal(guess.row, truth.Row) {
		return false, false
	}
	wrong = guess != nil && guess.contradicts(o.entity.Kind.Schema, truth.Life, truth.Row)
	if o.entity.Born == 0 || o.entity.Life != truth.Life {
		o.entity.Born = tick
	}
	o.slot(tick).set(tick, truth.Life, truth.Row)
	return true, wrong
}

// there reports whether the server still has the entity, and takes it out of the scene if not.
func (o *own) there() bool {
	o.entity.Absent = o.track.Newest().Gone()
	return !o.entity.Absent
}
