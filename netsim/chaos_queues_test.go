package netsim

import (
	"maps"
	"slices"

	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
)

// queues holds the most items that each may have at any time, and once the world has been still for a while.
var queues = map[string][2]int{
	"link.Link.inFlight":       {1024, 100},
	"link.outbox.unacked":      {256, 100},
	"link.outbox.stream":       {2 * link.MaxBacklog, 4000},
	"link.inbox.early":         {256, 100},
	"server.controls.pending":  {4*60 + 1, 1}, // A client says its input again when its clock is set back.
	"server.peer.backlog":      {otherQueues, 0},
	"server.Server.recent":     {1000, 100},
	"protocol.Inputs.Changes":  {protocol.MaxChanges, protocol.MaxChanges},
	"client.events.waiting":    {1000, 0},
	"client.events.played":     {100, 0},
	"client.Client.asked":      {100, 0},
	"client.memory.shown":      {4096, 4096},
	"core.World.Emitted":       {1000, 0},
	"snapshot.Receiver.Tracks": {10_000, 10_000},
}

// otherQueues bounds every other list, none of which has more than a few items for each entity or record.
const otherQueues = 20_000

func (c *chaos) checkQueues(still bool) {
	longest := c.census().longest
	for _, name := range slices.Sorted(maps.Keys(longest)) {
		most := otherQueues
		if bounds, ok := queues[name]; ok && still {
			most = bounds[1]
		} else if ok {
			most = bounds[0]
		}
		if longest[name] > most {
			c.t.Fatalf("%s holds %d, and its bound is %d", name, longest[name], most)
		}
	}
	for name := range queues {
		if _, found := longest[name]; !found && still {
			c.t.Fatalf("there is no %s to check", name)
		}
	}
}
