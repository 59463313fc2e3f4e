package lobby

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/transport"
)

const (
	// maxSignal is several times a session description with all its candidates.
	maxSignal = 16 << 10

	// peerBytes is the length of the peer that comes before a relayed packet.
	peerBytes = 4
)

// A relayPace bounds packets and bytes both, since each has its cost.
type relayPace struct{ packets, bytes pace }

type relayAllowance struct{ packets, bytes allowance }

func (p relayPace) allowance() relayAllowance {
	return relayAllowance{p.packets.allowance(), p.bytes.allowance()}
}

// relayLimits are what a room, or a whole server, may still pass on.
type relayLimits struct{ packets, signals relayAllowance }

// afford takes a message from each of the allowances if all of them cover it. Only what is
// passed on is counted, so one who is over a narrow limit takes nothing from a wider one.
func afford(size int, allowances ...relayAllowance) bool {
	now := time.Now()
	for _, a := range allowances {
		if !a.covers(now, size) {
			return false
		}
	}
	for _, a := range allowances {
		a.spend(now, size)
	}
	return true
}

func (a relayAllowance) covers(now time.Time, size int) bool {
	return a.packets.limiter.TokensAt(now) >= 1 && a.bytes.limiter.TokensAt(now) >= float64(size)
}

func (a relayAllowance) spend(now time.Time, size int) {
	a.packets.limiter.AllowN(now, 1)
	a.bytes.limiter.AllowN(now, size)
}

// receive acts on a member's message. An error is the reason to end its socket.
func (m *mesh) receive(from *member, in frame) error {
	if in.kind == websocket.MessageBinary {
		return m.relay(from, in.data)
	}
	if err := from.texts.spend(); err != nil {
		return err
	}
	var message api.MeshMessage
	if err := json.Unmarshal(in.data, &message); err != nil {
		return errors.New("a text message must be a JSON object, with whole numbers for peers and text for data")
	}
	switch message.Type {
	case "follow":
		m.follow(from, message.Host)
	case "signal":
		if len(message.Data) > maxSignal {
			return fmt.Errorf("a signal has %d bytes of data and the limit is %d: shorten it", len(message.Data), maxSignal)
		}
		if to := m.addressee(from, message.To); to != nil {
			text := encode(api.MeshMessage{Type: "signal", From: from.Peer, Data: message.Data})
			if afford(len(text), m.room.signals, m.server.signals) {
				to.outbox.add(frame{in.kind, text})
			}
		}
	default:
		return fmt.Errorf("there is no message of type %.40q: use follow or signal", message.Type)
	}
	return nil
}

// relay passes a packet on with its sender in place of its addressee, or drops it
// as a network would.
func (m *mesh) relay(from *member, data []byte) error {
	if err := from.packets.spend(); err != nil {
		return err
	}
	size := len(data) - peerBytes
	if size < 1 || size > transport.MaxPacket {
		return fmt.Errorf("a binary message must be a peer of %d bytes and a packet of 1 to %d", peerBytes, transport.MaxPacket)
	}
	to := m.addressee(from, api.Peer(binary.BigEndian.Uint32(data)))
	if to == nil {
		return nil
	}
	pair, known := from.relayed[to.Peer]
	if !known {
		pair = pairRelay.allowance()
		from.relayed[to.Peer] = pair
	}
	if afford(size, pair, m.room.packets, m.server.packets) {
		binary.BigEndian.PutUint32(data, uint32(from.Peer))
		to.outbox.add(frame{websocket.MessageBinary, bytes.Clone(data)}) // What was read has room to spare.
	}
	return nil
}

// addressee returns nil for a peer that cannot be sent to. That is no fault of the
// sender's, who may not have heard yet that it has gone.
func (m *mesh) addressee(from *member, peer api.Peer) *member {
	if to := m.member(peer); to != nil && to != from && to.outbox != nil {
		return to
	}
	return nil
}
