package shipyard

// A Part is a type of module, and its index in the published table "parts".
type Part int

// The parts. A cell or a slot that holds nothing is Empty.
const (
	Empty Part = iota
	Core
	Hull
	Armour
	Engine
	Cannon
	Gun
	Torpedo
)

// A spec gives a part's figures, in tonnes, kilonewtons, metres and seconds.
type spec struct {
	Name                      string
	Mass, Thrust              float64
	Health                    int
	Cooldown, Speed, Lifetime float64
	Damage, Blast             int // to the module that is struck, and to each of its four neighbours
	share                     int // how many there are in a deck of offers
}

var parts = [...]spec{
	Empty:   {Name: "empty"},
	Core:    {Name: "core", Mass: 3, Health: 200},
	Hull:    {Name: "hull", Mass: 0.5, Health: 50, share: 2},
	Armour:  {Name: "armour", Mass: 2.5, Health: 140, share: 2},
	Engine:  {Name: "engine", Mass: 1, Health: 40, Thrust: 120, share: 4},
	Cannon:  {Name: "cannon", Mass: 1.5, Health: 50, Cooldown: 1.2, Speed: 55, Lifetime: 1.4, Damage: 25, share: 2},
	Gun:     {Name: "gun", Mass: 1, Health: 40, Cooldown: 0.3, Speed: 80, Lifetime: 0.5, Damage: 8, share: 1},
	Torpedo: {Name: "torpedo", Mass: 2, Health: 50, Cooldown: 4, Speed: 28, Lifetime: 3, Damage: 70, Blast: 25, share: 1},
}

func (p Part) weapon() bool { return parts[p].Damage > 0 }
