package lobbytest

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
)

// A Score counts the ticks in which its player has walked.
type Score struct {
	Steps int `net:"max=100000000"`
}

// A ScoredGame is [Game] with scores, which only the server keeps.
type ScoredGame struct {
	*sametick.Game
	scores sametick.Kind[Score]
}

// Scored returns a new ScoredGame.
func Scored() ScoredGame {
	g := ScoredGame{Game: Game()}
	g.scores = sametick.Define[Score](g.Game, sametick.Interpolated)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { g.scores.Spawn(w, Score{}, p) })
	sametick.Drive(g.scores, func(_ *sametick.World, score *Score, in Input) {
		if in.Move != 0 {
			score.Steps++
		}
	})
	return g
}

// KeepsScore has the player walk, and from then on fails the test if anybody's score goes down. Its View then has the scores.
func (p *Player) KeepsScore(g ScoredGame) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.scorer = func(c *client.Client, before map[sametick.Player]int) map[sametick.Player]int {
		if err := c.SetInput(Input{Move: 1}); err != nil {
			p.t.Error(err)
		}
		w := c.World()
		if w == nil {
			return before
		}
		now := map[sametick.Player]int{}
		for score := range g.scores.All(w) {
			owner := g.scores.Owner(w, score)
			if now[owner] = score.Steps; score.Steps < before[owner] {
				p.t.Errorf("%s saw the scores fall from %v to %v", p.Name(), before, now)
			}
		}
		return now
	}
}
