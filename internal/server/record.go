package server

import "github.com/sametick/sametick/internal/core"

// A Recorder is told of all that happens in a room. Package replay makes them.
type Recorder = core.Recorder

// recording is how a room stands with its recorder.
type recording struct {
	witness core.Witness // nil if there is none
	told    int          // how many of the world's unsent events it has had
}

func (s *Server) startRecording(checkpoint []byte) {
	if r := s.config.Recorder; r != nil {
		s.recording.witness = r.Follow(s.world, s.config.Seed, checkpoint)
	}
}

// call is the only way in which the server changes its world between ticks, so that a recording misses nothing.
func (s *Server) call(c core.Call) error {
	if w := s.recording.witness; w != nil {
		w.Call(c)
	}
	return s.world.Do(c)
}

// notify makes a call that cannot be refused.
func (s *Server) notify(sort core.CallSort, p core.Player) {
	_ = s.call(core.Call{Sort: sort, Player: p})
}

func (s *Server) recordSeat(seat *seat) {
	if w := s.recording.witness; w != nil && seat.joined {
		w.Seat(seat.player, seat.name, seat.bot != nil, seat.there())
	}
}

func (s *Server) recordTick() {
	if r := &s.recording; r.witness != nil {
		r.witness.Tick(s.controls, s.world.Emitted[r.told:])
		r.told = len(s.world.Emitted)
	}
}
