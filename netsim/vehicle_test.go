package netsim

import (
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

func underEachPolicy(t *testing.T, test func(t *testing.T, sync Option)) {
	for _, name := range syncs {
		t.Run(name, func(t *testing.T) { test(t, Set("sync", name)) })
	}
}

func TestAVehicleHoldsOneWhenTwoGrabItOnOneTick(t *testing.T) {
	underEachPolicy(t, func(t *testing.T, sync Option) {
		c := startCircuit(t, sync)
		var answers []error
		for i := range 2 {
			if err := c.Client(i).Request(testgame.Mount{Cart: 3}, func(err error) { answers = append(answers, err) }); err != nil {
				t.Fatal(err)
			}
			c.Client(i).Poll(c.players[i].now())
		}
		tick := c.World().Tick()
		c.Run(0)
		sitter := c.Carts.Owner(c.World(), c.cart(2))
		if c.World().Tick() != tick || sitter == sametick.Nobody {
			t.Fatal("the requests did not come within the tick")
		}
		c.Run(time.Second)
		if len(answers) != 2 || (answers[0] == nil) == (answers[1] == nil) || c.Carts.Owner(c.World(), c.cart(2)) != sitter {
			t.Errorf("the answers are %v", answers)
		}
		c.assertInStep()
	})
}

func TestAVehicleIsRefusedToWhoeverCannotSitThere(t *testing.T) {
	c := startCircuit(t, Players(1)).mountAll()
	w := c.World()
	for why, p := range map[string]sametick.Player{"sits elsewhere": c.players[0].seat, "is nobody": sametick.Nobody, "is not in the game": 99} {
		if c.Vehicle.Board(w, c.cart(1), p) {
			t.Errorf("a player who %s was let aboard", why)
		}
	}
	if c.Vehicle.Exit(w, c.cart(1)); len(c.Left) != 0 {
		t.Errorf("%v left an empty vehicle", c.Left)
	}
}

func TestControlPassesWithTheVehicle(t *testing.T) {
	underEachPolicy(t, func(t *testing.T, sync Option) {
		c := startCircuit(t, sync, Rough())
		c.Input(0, ahead)
		c.Input(1, testgame.Input{Move: geom.Vec2{Y: -1}})
		for _, turn := range []struct {
			player int
			cart   sametick.ID
			speed  float64
		}{{0, 1, testgame.CartPush}, {0, 0, 0}, {1, 1, -testgame.CartPush}, {1, 0, 0}, {0, 1, testgame.CartPush}} {
			if err := c.Request(turn.player, testgame.Mount{Cart: turn.cart}); err != nil {
				t.Fatal(err)
			}
			c.Run(3 * time.Second)
			for _, cart := range []*testgame.Cart{c.cart(0), c.drawnCart(0, 0), c.drawnCart(1, 0)} {
				if off := cart.Vel.Y - turn.speed; off < -1 || off > 1 {
					t.Fatalf("after %+v the cart goes at %v", turn, cart.Vel.Y)
				}
			}
		}
		c.assertInStep()
	})
}

func TestAPredictedVehicleAnswersItsNewPlayerAtOnce(t *testing.T) {
	c := startCircuit(t, Set("sync", "predicted"), withRTT(200*ms)).mountAll()
	c.Input(0, ahead)
	if c.Run(3 * frame); c.drawnCart(0, 0).Pos.Y <= 0 || c.cart(0).Pos.Y != 0 {
		t.Errorf("the cart is drawn at %v, and the server's is at %v", c.drawnCart(0, 0).Pos, c.cart(0).Pos)
	}
	if c.Run(time.Second); c.Client(0).Stats().Corrections != 0 {
		t.Errorf("%d corrections", c.Client(0).Stats().Corrections)
	}
}

func TestAPredictedVehicleThatWasLeftIsNotDrawnAsThePlayersInThePast(t *testing.T) {
	c := startCircuit(t, Set("sync", "predicted"), Rough()).mountAll()
	c.Input(0, ahead)
	c.Run(2 * time.Second)
	c.Vehicle.Exit(c.World(), c.cart(0))
	for last := 0.0; ; c.Run(frame) {
		own := c.Carts.Of(c.Client(0).World(), c.players[0].seat)
		if own == nil {
			break
		}
		if own.Pos.Y < last {
			t.Fatalf("the player's cart went back from %v to %v", last, own.Pos.Y)
		}
		last = own.Pos.Y
	}
}

func TestTheInputOfAPlayerWhoSitsNowhereIsNeitherSentNorKept(t *testing.T) {
	c := startCircuit(t).mountAll()
	c.Vehicle.Exit(c.World(), c.cart(1))
	c.Input(1, ahead)
	c.Run(time.Second)
	if kept := c.players[0].world.Followed.InputOf(core.Player(c.players[1].seat)); kept != nil {
		t.Errorf("another client holds the input %v", kept)
	}
}

func TestOwnerFieldsFollowTheVehicle(t *testing.T) {
	g := testgame.NewCircuit()
	runners := sametick.Define[testgame.Runner](g.Game, sametick.Interpolated)
	vehicle := sametick.DefineVehicle(runners, nil)
	c := startCircuitOf(t, g, Rough())
	w := c.World()
	runner := runners.Spawn(w, testgame.Runner{Ammo: 7}, sametick.Nobody)
	for _, sitter := range []int{0, 1, 0} {
		vehicle.Exit(w, runner)
		vehicle.Board(w, runner, c.players[sitter].seat)
		c.Run(time.Second)
		if in, out := runners.First(c.Client(sitter).World()).Ammo, runners.First(c.Client(1-sitter).World()).Ammo; in != 7 || out != 0 {
			t.Errorf("its player sees %d rounds, and the other %d", in, out)
		}
	}
}

func TestAVehicleIsVacatedOnceHoweverItsPlayerGoes(t *testing.T) {
	for how, goes := range map[string]func(circuit){
		"leaving":       func(c circuit) { c.Leave(0) },
		"disconnecting": func(c circuit) { c.server.Disconnect(c.now, c.players[0].down) },
		"reconnecting":  func(c circuit) { c.players[0].down = nil; c.players[0].connect() },
		"going silent":  func(c circuit) { c.players[0].frozen = c.now + 11*time.Second; c.Run(10500 * ms) },
	} {
		c := startCircuit(t, withRTT(100*ms)).mountAll()
		c.Input(0, ahead)
		c.Run(time.Second)
		goes(c)
		if !slices.Equal(c.Left, []sametick.Player{c.players[0].seat}) || c.cart(0) == nil {
			t.Fatalf("on %s, %v left and the cart is %v", how, c.Left, c.cart(0))
		}
		for _, cart := range []sametick.ID{0, 1} {
			if err := c.Request(1, testgame.Mount{Cart: cart}); err != nil {
				t.Errorf("on %s: %v", how, err)
			}
		}
		c.Run(6 * time.Second)
		c.AssertConverged()
	}
}

func TestBotsThatSwapVehiclesConvergeUnderEachPolicy(t *testing.T) {
	underEachPolicy(t, func(t *testing.T, sync Option) {
		c := startCircuit(t, sync, Players(0), Bots(5), Rough())
		c.Run(10 * time.Second)
		if c.assertInStep(); len(c.Left) == 0 {
			t.Error("nobody changed carts")
		}
	})
}
