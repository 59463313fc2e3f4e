package shipyard

import (
	"testing"
	"time"

	"github.com/sametick/sametick/netsim"
)

// opening returns a request for a part from the offers that a garage opens with.
func opening(p part, cell, facing int) place {
	return place{Slot: int(p - hull), Part: p, Cell: cell, Facing: facing}
}

func TestAPlacedModuleJoinsTheShipAndItsSlotRefills(t *testing.T) {
	s := building(t, 2, netsim.Rough())
	s.ask(ada, opening(engine, cellAt(1, 0), left))
	seen := s.garages.Of(s.Client(ada).World(), s.player(ada))
	expect(s, "her ship", s.ships.Of(s.Client(ada).World(), s.player(ada)).Cells, drawn("@<"))
	expect(s, "the slot", seen.Offers[engine-hull].Part, empty)
	expect(s, "mass", seen.Stats.Mass, 4)
	expect(s, "the centre of mass", seen.Stats.Centre, xy(0.25, 0))
	expect(s, "thrust", seen.Stats.Thrust, [4]float64{left: parts[engine].Thrust})
	expect(s, "open: beyond it, on it, at its corner",
		[3]bool{seen.Open[cellAt(2, 0)], seen.Open[cellAt(1, 0)], seen.Open[cellAt(2, 1)]}, [3]bool{true})
	expect(s, "the offers of hers that Bo sees", s.garages.Of(s.Client(bo).World(), s.player(ada)).Offers, [slots]offer{})

	s.Run(refillTime - catchUp)
	expect(s, "the slot, too soon", s.adasGarage().Offers[engine-hull].Part, empty)
	s.Run(catchUp)
	expect(s, "the slot has refilled", s.adasGarage().Offers[engine-hull].Part > core, true)
}

func TestAnIllegalRequestIsRefusedWithAReasonAndChangesNothing(t *testing.T) {
	s := building(t, 1, netsim.Rough())
	s.ask(ada, opening(hull, cellAt(1, 0), forward))
	s.adasGarage().Offers[0].Next.Start(s.World(), time.Minute)
	s.ship(ada).Cells = drawn("@hhhh")
	s.adasGarage().survey(s.ship(ada))
	ship, garage := *s.ship(ada), *s.adasGarage()

	for _, c := range []struct {
		request any
		reason  string
	}{
		{opening(hull, cellAt(0, 1), forward), "no longer on offer"},
		{place{Slot: 0, Part: empty, Cell: cellAt(0, 1)}, "no longer on offer"},
		{place{Slot: 1, Part: torpedo, Cell: cellAt(0, 1)}, "no longer on offer"},
		{place{Slot: 1, Part: core, Cell: cellAt(0, 1)}, "no longer on offer"},
		{opening(gun, cellAt(1, 0), forward), "taken"},
		{opening(gun, coreCell, forward), "taken"},
		{opening(gun, cellAt(0, 2), forward), "must share a side"},
		{opening(gun, cellAt(-1, 1), forward), "must share a side"},
		{opening(gun, cellAt(4, 0)+1, forward), "must share a side"}, // the next index, at the far edge
		{move{From: cellAt(0, 1), To: cellAt(0, -1)}, "no module"},
		{move{From: coreCell, To: cellAt(1, 1)}, "core stays"},
		{move{From: cellAt(4, 0), To: cellAt(1, 0)}, "taken"},
		{move{From: cellAt(4, 0), To: cellAt(4, 1)}, "must share a side"}, // only with where it was
		{move{From: cellAt(2, 0), To: cellAt(0, 1)}, "cut other modules off"},
		{scrap{cellAt(0, 1)}, "no module"},
		{scrap{coreCell}, "core stays"},
		{scrap{cellAt(3, 0)}, "cut other modules off"},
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
	s.refuse(ada, opening(armour, cellAt(1, 0), forward), "garage is closed")
	s.refuse(ada, scrap{cellAt(0, 1)}, "garage is closed")
	s.refuse(ada, move{From: cellAt(0, 1), To: cellAt(1, 0)}, "garage is closed")
	s.refuse(ada, ready{true}, "garage is closed")
	expect(s, "her ship", s.ship(ada).Cells, s.ship(bo).Cells)
}

func TestAModuleIsTurnedMovedAndScrapped(t *testing.T) {
	s := building(t, 1)
	s.ship(ada).Cells = drawn("@^h")
	s.ask(ada, move{From: cellAt(1, 0), To: cellAt(1, 0), Facing: back})
	expect(s, "with a link turned in place", s.ship(ada).Cells, drawn("@vh"))
	s.ask(ada, move{From: cellAt(2, 0), To: cellAt(-1, 0)})
	expect(s, "with the tip moved", s.ship(ada).Cells, drawn("h@v"))
	s.ask(ada, scrap{cellAt(1, 0)})
	expect(s, "with the engine scrapped", s.ship(ada).Cells, drawn("h@"))
	expect(s, "thrust", s.adasGarage().Stats.Thrust, [4]float64{})

	s.ship(ada).Cells = drawn(".h/@h")
	s.ask(ada, move{From: cellAt(1, 0), To: cellAt(0, 1)})
	expect(s, "with a link moved to where it still holds", s.ship(ada).Cells, drawn("hh/@."))
}

func TestAnOfferThatIsLeftGivesWayToAnother(t *testing.T) {
	s := building(t, 1)
	first := s.adasGarage().Offers
	s.Run(offerTime - catchUp)
	expect(s, "the offers", s.adasGarage().Offers, first)
	s.Run(catchUp + slots*time.Second)
	for slot, offer := range s.adasGarage().Offers {
		expect(s, "a slot was dealt again", offer.Next != first[slot].Next && offer.Part > core, true)
	}
}

func TestEveryDeckHoldsEveryPartInANewOrder(t *testing.T) {
	s := building(t, 1)
	orders := map[[15]part]bool{}
	for range 5 {
		var order [15]part
		var dealt [len(parts)]int
		for i := range order {
			order[i] = s.adasGarage().deal(s.World())
			dealt[order[i]]++
		}
		orders[order] = true
		expect(s, "a deck", dealt, [...]int{hull: 3, armour: 3, engine: 5, cannon: 2, gun: 1, torpedo: 1})
	}
	expect(s, "different orders", len(orders), 5)
}

func TestTheGarageClosesWhenAllAreReadyAtOnce(t *testing.T) {
	s := building(t, 2)
	s.ask(ada, ready{true})
	s.ask(ada, ready{false})
	s.ask(bo, ready{true})
	s.Run(catchUp)
	expect(s, "still building", s.garage.Active(s.World()), true)
	s.ask(ada, ready{true})
	s.Run(2 * oneTick)
	expect(s, "launched", s.space.Active(s.World()), true)
}

func TestAShipIsGivenOnlyTheEngineOrWeaponThatItLacks(t *testing.T) {
	s := building(t, 4)
	s.ship(bo).Cells, s.ship(cy).Cells, s.ship(3).Cells = drawn("G@"), drawn("T@<"), filledWith(hull)
	s.launchNow()
	expect(s, "a bare core", s.ship(ada).Cells, drawn("C/@/^"))
	expect(s, "a ship with a gun", s.ship(bo).Cells, drawn("G@/.^"))
	expect(s, "a ship with both", s.ship(cy).Cells, drawn("T@<"))
	expect(s, "a ship with no room", s.ship(3).Cells, filledWith(hull))
}

// netsim fails a test in which any value leaves its tag's range.
func TestTheFiguresOfTheMostExtremeShipsCanBeSent(t *testing.T) {
	s := building(t, 1)
	for p := hull; p <= torpedo; p++ {
		s.ship(ada).Cells = filledWith(p)
		s.ask(ada, move{})
		expect(s, "mass", s.garages.First(s.Client(ada).World()).Stats.Mass, parts[core].Mass+(cells-1)*parts[p].Mass)
	}
}
