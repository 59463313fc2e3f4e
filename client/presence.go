package client

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
)

// A Sighting names an entity that has entered or left the scene.
type Sighting struct {
	Kind  string // as a view calls it: the type's name in lowerCamelCase
	ID    sametick.ID
	Owner sametick.Player // when it was first, or last, in the scene
}

// Entered returns the entities that the last Frame's scene has and the scene before it lacked, because
// they were spawned or came into the player's view. They are in order of kind, and then of id.
// The next Frame reuses the slice.
func (c *Client) Entered() []Sighting { return c.presence.entered }

// Left is the reverse of [Client.Entered]. A new connection's first scene is
// compared with the last of the old, so what stayed is in neither list.
func (c *Client) Left() []Sighting { return c.presence.left }

// presence compares each scene with the one before.
type presence struct {
	drawn         [][]attendee // by kind, each in order of id
	spare         []attendee
	entered, left []Sighting
}

type attendee struct {
	id    core.ID
	owner core.Player
}

func (a attendee) of(k *core.Kind) Sighting {
	return Sighting{k.Name, sametick.ID(a.id), sametick.Player(a.owner)}
}

func (p *presence) forgetNews() { p.entered, p.left = p.entered[:0], p.left[:0] }

func (p *presence) compare(scene *core.World) {
	if p.drawn == nil {
		p.drawn = make([][]attendee, len(scene.Game.Kinds))
	}
	for _, k := range scene.Game.Kinds {
		if k != scene.Game.PhaseKind {
			p.compareKind(k, scene.Tables[k.Index])
		}
	}
}

func (p *presence) compareKind(k *core.Kind, table []*core.Entity) {
	before, now := p.drawn[k.Index], p.spare[:0]
	for _, e := range table {
		if e.Absent {
			continue
		}
		for ; len(before) > 0 && before[0].id < e.ID; before = before[1:] {
			p.left = append(p.left, before[0].of(k))
		}
		if now = append(now, attendee{e.ID, e.Owner}); len(before) > 0 && before[0].id == e.ID {
			before = before[1:]
		} else {
			p.entered = append(p.entered, now[len(now)-1].of(k))
		}
	}
	for _, gone := range before {
		p.left = append(p.left, gone.of(k))
	}
	p.drawn[k.Index], p.spare = append(p.drawn[k.Index][:0], now...), now
}
