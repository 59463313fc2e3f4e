package netsim

// A watcher follows the tolls that one view is given. A new connection starts afresh, so it may skip some, but none from after its first scene.
type watcher struct {
	*player
	chaos *chaos

	conn                  *conn
	connections           int
	next, latest          int // the tolls that may come next
	asked, answered, paid int
}

func (w *watcher) listen() {
	const unknown = 1 << 30
	if w.conn != w.up {
		w.conn, w.latest = w.up, unknown
		w.connections++
	}
	if w.latest == unknown && w.client.World() != nil {
		w.latest = w.chaos.tolled + 1
	}
	for _, e := range w.client.Events() {
		if toll, ok := e.Value.(Toll); ok {
			if toll.Number < w.next || toll.Number > w.latest {
				w.chaos.t.Fatalf("player %d was given toll %d, and not one from %d to %d", w.seat, toll.Number, w.next, w.latest)
			}
			w.next, w.latest = toll.Number+1, toll.Number+1
		}
	}
}

func (w *watcher) audit() {
	c := w.chaos
	if w.next != c.tolled+1 {
		c.t.Fatalf("player %d has had %d tolls of %d", w.seat, w.next-1, c.tolled)
	}
	if purse := c.strollers.Of(c.World(), w.seat).Purse; w.answered != w.asked || purse < w.paid || purse > w.asked {
		c.t.Fatalf("player %d asked %d times, had %d answers and %d grants, and has %d", w.seat, w.asked, w.answered, w.paid, purse)
	}
	if lost, doubled := w.ledger.audit(); w.connections == 1 && lost+doubled > 0 {
		c.t.Fatalf("player %d lost %d events and had %d twice: %v", w.seat, lost, doubled, w.ledger.balance)
	}
	if malformed := w.client.Stats().Malformed; malformed > 0 {
		c.t.Fatalf("player %d could not read %d packets", w.seat, malformed)
	}
}
