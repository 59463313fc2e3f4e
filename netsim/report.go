package netsim

import (
	"cmp"
	"fmt"
	"maps"
	"time"
)

// A Report holds what clients received and drew, from when the last had joined.
// docs/testing.md defines each figure. A share of nothing is 0.
type Report struct {
	Converged bool   `json:"converged"`
	StateHash string `json:"state_hash"`

	DownBytesPerClientS  float64 `json:"down_bytes_per_client_s"`
	UpBytesPerClientS    float64 `json:"up_bytes_per_client_s"`
	EntityUpdates        int64   `json:"entity_updates"`
	BytesPerEntityUpdate float64 `json:"bytes_per_entity_update"`

	CorrectionsPerPlayerMin float64 `json:"corrections_per_player_min"`
	LateInputs              int     `json:"late_inputs"`
	StarvedFrames           float64 `json:"starved_frames"`
	ViewDelayMs             float64 `json:"view_delay_ms"`
	QueueDownMs             float64 `json:"queue_down_ms"`
	QueueUpMs               float64 `json:"queue_up_ms"`

	Shots           int     `json:"shots"`
	HitAgreement    float64 `json:"hit_agreement"`
	HitRate         float64 `json:"hit_rate"`
	ShotsVoided     int     `json:"shots_voided"`
	ShotsUnforeseen int     `json:"shots_unforeseen"`
	ClaimsRefused   int     `json:"claims_refused"`

	Events        map[string]int `json:"events"`
	EventsLost    int            `json:"events_lost"`
	EventsDoubled int            `json:"events_doubled"`

	Disconnects int   `json:"disconnects"`
	Desyncs     int64 `json:"desyncs"`

	HandoverMs   float64 `json:"handover_ms"`
	TakenBackMs  float64 `json:"taken_back_ms"`
	HostUpBytesS float64 `json:"host_up_bytes_s"`
}

func (m *Match) report() Report {
	if !m.runUntil(func() bool { return !m.handovers.underWay }) {
		m.fail(errNoHandover)
	}
	h, stats := &m.handovers, m.server.Stats()
	r := Report{
		HandoverMs: ratio(int64(h.longest), int64(time.Millisecond)), TakenBackMs: ratio(int64(h.takenBack), int64(time.Millisecond)),
		StateHash: fmt.Sprintf("%016x", m.world.Hash()), LateInputs: h.lateInputs + stats.LateInputs,
		Shots: m.shots.count, ShotsVoided: m.shots.voided, ShotsUnforeseen: m.shots.unforeseen,
		HitAgreement: ratio(m.shots.agreed, m.shots.count), HitRate: ratio(m.shots.hits, m.shots.count),
		ClaimsRefused: h.implausible + stats.Implausible, Events: map[string]int{},
	}
	r.HostUpBytesS = ratio(h.sent, (m.now - m.began).Seconds())
	for _, t := range m.game.Events {
		r.Events[t.Name] = 0
	}
	maps.Copy(r.Events, m.emitted)
	m.sumClients(&r)

	r.Converged = m.converge() == nil
	for _, p := range m.players {
		lost, doubled := p.ledger.audit()
		if p.left == 0 {
			r.EventsLost += lost
		}
		if !p.crashed { // What it had predicted was never confirmed, nor denied.
			r.EventsDoubled += doubled
		}
		r.Disconnects += p.disconnects
		r.Desyncs += p.client.Stats().Desyncs
	}
	return r
}

func (m *Match) sumClients(r *Report) {
	var down, up, corrections, starved, frames int64
	var delay float64
	var played time.Duration
	var delayFrames int
	var queueDown, queueUp waits
	for _, p := range m.players {
		now, then := p.client.Stats(), p.atStart
		down += now.BytesDown - then.BytesDown
		up += now.BytesUp - then.BytesUp
		r.EntityUpdates += now.EntityUpdates - then.EntityUpdates
		corrections += now.Corrections - then.Corrections
		starved += now.StarvedFrames - then.StarvedFrames
		frames += now.Frames - then.Frames
		delay, delayFrames = delay+p.delay, delayFrames+p.frames
		queueDown.add(p.link.down.waits)
		queueUp.add(p.link.up.waits)
		played += cmp.Or(p.left, m.now) - p.began
	}
	seconds := played.Seconds()
	r.DownBytesPerClientS, r.UpBytesPerClientS = ratio(down, seconds), ratio(up, seconds)
	r.BytesPerEntityUpdate = ratio(down, r.EntityUpdates)
	r.CorrectionsPerPlayerMin = ratio(corrections*60, seconds)
	r.QueueDownMs, r.QueueUpMs = queueDown.meanMs(), queueUp.meanMs()
	r.StarvedFrames = ratio(starved, frames)
	r.ViewDelayMs = ratio(delay*1000, delayFrames*m.game.TickRate)
}

func ratio[A, B int | int64 | float64](part A, whole B) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
