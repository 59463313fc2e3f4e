package server

import "time"

// A Line is what a room has measured of one connection.
type Line struct {
	// RoundTrip is smoothed, and leaves out the time for which the client held its ack. It is 0 until it has been timed.
	RoundTrip time.Duration
	// Arrived and Lost count the packets sent whose fate is known. An ordered connection loses none.
	Arrived, Lost int
}

// Line describes a connection, or reports false if it has been replaced or closed.
func (s *Server) Line(conn Conn) (Line, bool) {
	p := s.peers[conn]
	if p == nil {
		return Line{}, false
	}
	return Line{RoundTrip: p.roundTrip, Arrived: p.link.Arrived, Lost: p.link.Lost}, true
}

// timeRoundTrip takes in one reading. The first stands alone, so that a new connection's figure is not pulled towards 0.
func (p *peer) timeRoundTrip(took time.Duration) {
	if took = max(took, 1); p.roundTrip == 0 {
		p.roundTrip = took
	}
	p.roundTrip += (took - p.roundTrip) / 8
}
