//go:build !js

package cli

import (
	"context"
	"errors"
	"sync"

	"github.com/sametick/sametick/remote"
)

// A party is the bots of one room. If that is lost with its server, the first to find out opens another.
type party struct {
	options remote.RoomOptions

	mu   sync.Mutex
	room string
}

func (p *party) sit(ctx context.Context, guest *remote.Guest) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.room != "" {
		_, err := guest.Join(ctx, p.room)
		if refusal, ok := errors.AsType[*remote.RefusedError](err); !ok || refusal.Code != "no_room" {
			return err
		}
	}
	room, err := guest.Create(ctx, p.options)
	if err == nil {
		p.room = room.ID
	}
	return err
}
