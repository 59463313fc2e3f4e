package snapshot

import (
	"unsafe"

	"github.com/sametick/sametick/internal/core"
)

// Latest implements core.Received.
func (c *Receiver) Latest(id core.ID, data unsafe.Pointer) (tick int64, ok bool) {
	t := c.Find(id)
	if t == nil || t.Newest().Gone() {
		return 0, false
	}
	newest := t.Newest()
	t.Kind.Schema.Blend(data, newest.Audience(c.viewer), newest.Row, newest.Row, 0)
	return newest.Number * c.game.TicksPerSnapshot(), true
}
