package server

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// A player may send a burst of chat lines or requests at once, and then one every interval.
const (
	chatBurst, chatInterval       = 5, time.Second
	requestBurst, requestInterval = 30, 50 * time.Millisecond
)

// maxUnanswered bounds the answers that wait for a snapshot. Even a refusal is many times the size of a request.
const maxUnanswered = 1000

func (s *Server) relay(now time.Duration, p *peer, text string) {
	text, err := protocol.CleanText("the message", text, protocol.MaxChatLength)
	if p.seat.player.Spectates() {
		err = protocol.ErrSpectating
	} else if err == nil && !p.seat.chat.Spend(now) {
		err = fmt.Errorf("%q was not sent: after %d quick messages, wait %v between them", text, chatBurst, chatInterval)
	}
	if err != nil {
		s.stats.Refused++
		p.queue(protocol.Encode(s.game, protocol.Chat{Text: err.Error()}))
		return
	}
	s.broadcast(protocol.Chat{From: p.seat.player, Text: text})
}

// answer runs a request. The answer goes with the next snapshot, which shows what was done.
func (s *Server) answer(now time.Duration, p *peer, request protocol.Request) {
	if len(p.answers) == maxUnanswered {
		s.stats.Refused++
		s.part(now, p.seat, protocol.Bye{Text: fmt.Sprintf("your machine asked too much: the limit is %d requests between two snapshots", maxUnanswered)})
		s.announce(p.seat)
		return
	}
	var refusal string
	if p.seat.player.Spectates() {
		s.stats.Refused++
		refusal = protocol.ErrSpectating.Error()
	} else if !p.seat.requests.Spend(now) {
		s.stats.Refused++
		refusal = fmt.Sprintf("that was too fast: after %d quick requests, wait %v between them", requestBurst, requestInterval)
	} else if err := s.call(core.Call{Sort: core.Asks, Player: p.seat.player, Request: request.Type, Row: request.Row}); err != nil {
		refusal = cmp.Or(strings.ToValidUTF8(err.Error(), ""), "the game refused that, and gave no reason")
	}
	p.answers = append(p.answers, refusal)
}
