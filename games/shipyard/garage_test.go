package shipyard

import (
	"testing"
	"time"

	"github.com/sametick/sametick/netsim"
)

// opening returns a request for a part from the offers that a garage opens with.
func opening(p Part, cell, facing int) Place {
	return Place{Slot: int(p - Hull), Part: p, Cell: cell, Facing: facing}
}

func TestAPlacedModuleJoinsTheShipAndItsSlotRefills(t *testing.T) {
	s := building(t, 2, netsim.Rough())
	s.ask(ada, opening(Engine, cellAt(1, 0), Left))
	seen := s.garages.Of(s.Client(ada).World(), s.player(ada))
	expect(s, "her ship", s.ships.Of(s.Client(ada).World(), s.player(ada)).Cells, drawn("@<"))
	expect(s, "the slot", seen.Offers[Engine-Hull].Part, Empty)
	expect(s, "mass", seen.Stats.Mass, 4)
	expect(s, "the centre of mass", seen.Stats.Centre, xy(0.25, 0))
	expect(s, "thrust", seen.Stats.Thrust, [4]float64{Left: parts[Engine].Thrust})
	expect(s, "open: beyond it, on it, at its corner",
		[3]bool{seen.Open[cellAt(2, 0)], seen.Open[cellAt(1, 0)], seen.Open[cellAt(2, 1)]}, [3]bool{true})
	expect(s, "the offers of hers that Bo sees", s.garages.Of(s.Client(bo).World(), s.player(ada)).Offers, [slots]Offer{})

	s.Run(refillTime - catchUp)
	expect(s, "the slot, too soon", s.adasGarage().Offers[Engine-Hull].Part, Empty)
	s.Run(catchUp)
	expect(s, "the slot has refilled", s.adasGarage().Offers[Engine-Hull].Part > Core, true)
}

func TestAnIllegalRequestIsRefusedWithAReasonAndChangesNothing(t *testing.T) {
	s := building(t, 1, netsim.Rough())
	s.ask(ada, opening(Hull, cellAt(1, 0), Forward))
	s.adasGarage().Offers[0].Next.Start(s.World(), time.Minute)
	s.ship(ada).Cells = drawn("@hhhh")
	s.adasGarage().survey(s.ship(ada))
	ship, garage := *s.ship(ada), *s.adasGarage()

	for _, c := range []struct {
		request any
		reason  string
	}{
		{opening(Hull, cellAt(0, 1), Forward), "no longer on offer"},
		{Place{Slot: 0, Part: Empty, Cell: cellAt(0, 1)}, "no longer on offer"},
		{Place{Slot: 1, Part: Torpedo, Cell: cellAt(0, 1)}, "no longer on offer"},
		{Place{Slot: 1, Part: Core, Cell: cellAt(0, 1)}, "no longer on offer"},
		{opening(Gun, cellAt(1, 0), Forward), "taken"},
		{opening(Gun, coreCell, Forward), "taken"},
		{opening(Gun, cellAt(0, 2), Forward), "must share a side"},
		{opening(Gun, cellAt(-1, 1), Forward), "must share a side"},
		{opening(Gun, cellAt(4, 0)+1, Forward), "must share a side"}, // the next index, at the far edge
		{Move{From: cellAt(0, 1), To: cellAt(0, -1)}, "no module"},
		{Move{From: coreCell, To: cellAt(1, 1)}, "core stays"},
		{Move{From: cellAt(4, 0), To: cellAt(1, 0)}, "taken"},
		{Move{From: cellAt(4, 0), To: cellAt(4, 1)}, "must share a side"}, // only with where it was
		{Move{From: cellAt(2, 0), To: cellAt(0, 1)}, "cut other modules off"},
		{Scrap{cellAt(0, 1)}, "no module"},
		{Scrap{coreCell}, "core stays"},
		{Scrap{cellAt(3, 0)}, "cut other modules off"},
	} {
		s.refuse(ada, c.request, c.reason)
		if *s.ship(ada) != ship || *s.adasGarage() != garage {
			t.Fatalf("%T%+v changed something", c.request, c.request)
		}
	}
}

func TestAPlacementThatArrivesAfterTheTimerIsRefused(t *testing.T) {
	s := building(t, 2, netsim.Rough(), netsim.Set("garage", "5"))
	s.RunUntil(func() bool { return s.garage.Left(s.World()) <= 2*oneTick })
	s.refuse(ada, opening(Armour, cellAt(1, 0), Forward), "garage is closed")
	s.refuse(ada, Scrap{cellAt(0, 1)}, "garage is closed")
	s.refuse(ada, Move{From: cellAt(0, 1), To: cellAt(1, 0)}, "garage is closed")
	s.refuse(ada, Ready{true}, "garage is closed")
	expect(s, "her ship", s.ship(ada).Cells, s.ship(bo).Cells)
}

func TestAModuleIsTurnedMovedAndScrapped(t *testing.T) {
	s := building(t, 1)
	s.ship(ada).Cells = drawn("@^h")
	s.ask(ada, Move{From: cellAt(1, 0), To: cellAt(1, 0), Facing: Back})
	expect(s, "with a link turned in place", s.ship(ada).Cells, drawn("@vh"))
	s.ask(ada, Move{From: cellAt(2, 0), To: cellAt(-1, 0)})
	expect(s, "with the tip moved", s.ship(ada).Cells, drawn("h@v"))
	s.ask(ada, Scrap{cellAt(1, 0)})
	expect(s, "with the engine scrapped", s.ship(ada).Cells, drawn("h@"))
	expect(s, "thrust", s.adasGarage().Stats.Thrust, [4]float64{})

	s.ship(ada).Cells = drawn(".h/@h")
	s.ask(ada, Move{From: cellAt(1, 0), To: cellAt(0, 1)})
	expect(s, "with a link moved to where it still holds", s.ship(ada).Cells, drawn("hh/@."))
}

func TestAnOfferThatIsLeftGivesWayToAnother(t *testing.T) {
	s := building(t, 1)
	first := s.adasGarage().Offers
	s.Run(offerTime - catchUp)
	expect(s, "the offers", s.adasGarage().Offers, first)
	s.Run(catchUp + slots*time.Second)
	for slot, offer := range s.adasGarage().Offers {
		expect(s, "a slot was dealt again", offer.Next != first[slot].Next && offer.Part > Core, true)
	}
}

func TestEveryDeckHoldsEveryPartInANewOrder(t *testing.T) {
	s := building(t, 1)
	orders := map[[15]Part]bool{}
	for range 5 {
		var order [15]Part
		var dealt [len(parts)]int
		for i := range order {
			order[i] = s.adasGarage().deal(s.World())
			dealt[order[i]]++
		}
		orders[order] = true
		expect(s, "a deck", dealt, [...]int{Hull: 3, Armour: 3, Engine: 5, Cannon: 2, Gun: 1, Torpedo: 1})
	}
	expect(s, "different orders", len(orders), 5)
}

func TestTheGarageClosesWhenAllAreReadyAtOnce(t *testing.T) {
	s := building(t, 2)
	s.ask(ada, Ready{true})
	s.ask(ada, Ready{false})
	s.ask(bo, Ready{true})
	s.Run(catchUp)
	expect(s, "still building", s.garage.Active(s.World()), true)
	s.ask(ada, Ready{true})
	s.Run(2 * oneTick)
	expect(s, "launched", s.space.Active(s.World()), true)
}

func TestAShipIsGivenOnlyTheEngineOrWeaponThatItLacks(t *testing.T) {
	s := building(t, 4)
	s.ship(bo).Cells, s.ship(cy).Cells, s.ship(3).Cells = drawn("G@"), drawn("T@<"), filledWith(Hull)
	s.launchNow()
	expect(s, "a bare core", s.ship(ada).Cells, drawn("C/@/^"))
	expect(s, "a ship with a gun", s.ship(bo).Cells, drawn("G@/.^"))
	expect(s, "a ship with both", s.ship(cy).Cells, drawn("T@<"))
	expect(s, "a ship with no room", s.ship(3).Cells, filledWith(Hull))
}

// netsim fails a test in which any value leaves its tag's range.
func TestTheFiguresOfTheMostExtremeShipsCanBeSent(t *testing.T) {
	s := building(t, 1)
	for p := Hull; p <= Torpedo; p++ {
		s.ship(ada).Cells = filledWith(p)
		s.ask(ada, Move{})
		expect(s, "mass", s.garages.First(s.Client(ada).World()).Stats.Mass, parts[Core].Mass+(cells-1)*parts[p].Mass)
	}
}
