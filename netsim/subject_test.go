package netsim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
)

func TestTheGameHasASubjectFromItsJoinToItsLeave(t *testing.T) {
	g := testgame.New()
	var seen []string
	g.OnJoin(func(w *sametick.World, p sametick.Player) { seen = append(seen, fmt.Sprintf("+%d%s", p, w.Subject(p))) })
	g.OnLeave(func(w *sametick.World, p sametick.Player) { seen = append(seen, fmt.Sprintf("-%d%s", p, w.Subject(p))) })
	m := netsim.Start(t, g.Game, netsim.Players(1), netsim.Subjects("ada", "", "cy"))
	for range 3 {
		m.Join()
	}
	if got := m.Client(0).World().Subject(1); got != "" {
		t.Errorf("a client knows the subject %q", got)
	}
	m.Leave(0)
	if want := []string{"+1ada", "+2", "+3cy", "+4", "-1ada"}; !slices.Equal(seen, want) || m.World().Subject(1) != "" {
		t.Errorf("the game saw %q, and has %q for a player who left", seen, m.World().Subject(1))
	}
}

func TestAStepThatEveryMachineRunsMayNotReadASubject(t *testing.T) {
	type puck struct{ On bool }
	g := sametick.NewGame("rink")
	pucks := sametick.Define[puck](g, sametick.InputDriven)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { pucks.Spawn(w, puck{}, p) })
	sametick.Drive(pucks, func(w *sametick.World, p *puck, _ struct{ Go bool }) { p.On = w.Subject(1) != "" })
	defer func() {
		if problem := fmt.Sprint(recover()); !strings.Contains(problem, "only the server has the subjects") {
			t.Errorf("the step ended with %s", problem)
		}
	}()
	netsim.Start(t, g, netsim.Players(1)).Run(time.Second)
}

func TestAHostedMatchTakesNoSubjects(t *testing.T) {
	_, err := netsim.Simulate(testgame.New().Game, time.Second, nil, netsim.Players(1), netsim.Hosted(), netsim.Subjects("ada"))
	if err == nil || !strings.Contains(err.Error(), "told no subjects") {
		t.Errorf("got %v", err)
	}
}
