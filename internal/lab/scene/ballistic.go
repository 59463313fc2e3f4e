package scene

import "github.com/sametick/sametick"

// Ballistic has every machine move everything in straight lines, from launches.
func Ballistic() *Scene {
	// The engine moves each Pos by its rate, so nothing has to roll the balls.
	s := newScene(sametick.Ballistic, sametick.Ballistic)
	sametick.Drive(s.Runners, relaunch)
	s.Game.OnTick(s.collide)
	return s
}

// relaunch steers a runner. Any change to a field is a new launch, which every player
// is sent, so it turns in one tick and otherwise leaves the runner alone.
func relaunch(w *sametick.World, r *Runner, in Input) {
	wanted := r.Vel
	if r.Turn = in.Turn; r.Dazed.Ready(w) {
		wanted = wish(in)
	}
	// A launch is rounded, so its velocity is never quite the one that was asked for.
	if pos, vel := fence(r.Pos, wanted); vel.Sub(r.Vel).Len() > 0.1 {
		r.Pos, r.Vel = pos, vel
	}
}
