package link

import "time"

const (
	// reorderSpan is how many later packets must be acked before a missing one is rated as lost.
	reorderSpan = 8
	// A new link is taken to lose 1 in priorPackets until it shows otherwise.
	priorPackets = 20
	// lossMemory is roughly how many packets the loss is averaged over.
	lossMemory = 256
	// ackSlack is how long an ack may wait at the other end for a packet to ride in.
	ackSlack = 70 * time.Millisecond
	// maxAckTime bounds what one ack counts for, so that a sleep does not put off resending for minutes after it.
	maxAckTime = 2 * time.Second
)

// Quality is what a link has learned about the way out.
type Quality struct {
	// Loss is the share of packets sent that did not arrive.
	Loss float64
	// SeenLoss is the same without the caution that a new link starts with, so it is 0 until a packet is lost.
	SeenLoss float64
	// Arrived and Lost count the packets that have been rated.
	Arrived, Lost int
	// Hurried, if the link's owner sets it, has every reliable chunk sent twice while packets are being lost, and not only small ones.
	Hurried bool

	ackTime time.Duration // from sending a packet to its ack, smoothed
	rated   int
	ordered bool
}

func newQuality(ordered bool) Quality {
	q := Quality{ackTime: 150 * time.Millisecond, rated: priorPackets, ordered: ordered}
	if !ordered {
		q.Loss = 1.0 / priorPackets
	}
	return q
}

// Repeats returns how many extra copies of something urgent make it very
// unlikely that all are lost.
func (q *Quality) Repeats() int {
	switch {
	case q.Loss > 0.015:
		return 2
	case q.Loss > 0.002:
		return 1
	}
	return 0
}

// ReplyTime returns how long after a message is sent its answer can be expected, if that goes at once.
func (q *Quality) ReplyTime() time.Duration { return q.ackTime + ackSlack }

func (q *Quality) timeAck(took time.Duration) { q.ackTime += (min(took, maxAckTime) - q.ackTime) / 8 }

func (q *Quality) rate(arrived bool) {
	q.rated = min(q.rated+1, lossMemory)
	lost := 1.0
	if arrived {
		lost = 0
		q.Arrived++
	} else {
		q.Lost++
	}
	q.Loss += (lost - q.Loss) / float64(q.rated)
	q.SeenLoss += (lost - q.SeenLoss) / float64(q.rated-priorPackets)
}

func (q *Quality) resendAfter() time.Duration { return q.ackTime*5/4 + ackSlack }
