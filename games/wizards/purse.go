package wizards

import (
	"errors"
	"time"

	"github.com/sametick/sametick"
)

const (
	fullMana = 100
	manaRate = 15 // regained in a second
	// castInterval is the least time between any two spells.
	castInterval = 200 * time.Millisecond
)

var (
	errNoMana   = errors.New("too little mana for the spell")
	errCooldown = errors.New("the spell is not ready")
)

// A purse is what a wizard pays for spells with. It is all timers, so it costs
// nothing on the wire between casts, and two copies that pay alike stay equal.
type purse struct {
	Refill    sametick.Timer // until mana is full
	Recovery  sametick.Timer // until any spell can follow the last
	Cooldowns [len(spells)]sametick.Timer
}

func (p *purse) mana(w *sametick.World) float64 {
	return fullMana - float64(manaRate*p.Refill.Left(w).Seconds())
}

// check returns why a spell cannot be cast now, or nil if it can.
func (p *purse) check(w *sametick.World, index int) error {
	switch {
	case !p.Recovery.Ready(w) || !p.Cooldowns[index].Ready(w):
		return errCooldown
	case p.mana(w) < spells[index].Mana:
		return errNoMana
	}
	return nil
}

func (p *purse) pay(w *sametick.World, index int) {
	s := &spells[index]
	p.Refill.Start(w, p.Refill.Left(w)+sametick.Seconds(s.Mana/manaRate))
	p.Recovery.Start(w, castInterval)
	p.Cooldowns[index].Start(w, sametick.Seconds(s.Cooldown))
}
