package shipyard

// A part is a type of module, and its index in the published table "parts".
type part int

// The parts. A cell or a slot that holds nothing is empty.
const (
	empty part = iota
	core
	hull
	armour
	engine
	cannon
	gun
	torpedo
)

// A spec gives a part's figures, in tonnes, kilonewtons, metres and seconds.
type spec struct {
	Name, About               string
	Mass, Thrust              float64
	Health                    int
	Cooldown, Speed, Lifetime float64
	Damage, Blast             int // to the module that is struck, and to each of its four neighbours
	share                     int // how many there are in a deck of offers
}

var parts = [...]spec{
	empty:  {Name: "empty"},
	core:   {Name: "core", About: "Lose it and you are out.", Mass: 3, Health: 140},
	hull:   {Name: "hull", About: "Light. Holds a ship together.", Mass: 0.5, Health: 60, share: 3},
	armour: {Name: "armour", About: "Heavy, and hard to get through.", Mass: 2.5, Health: 150, share: 3},
	engine: {Name: "engine", About: "Pushes the way that it points.", Mass: 1, Health: 40, Thrust: 150, share: 5},
	cannon: {
		Name: "cannon", About: "Steady, with a long reach.", Mass: 1.5, Health: 50, share: 2,
		Cooldown: 1.4, Speed: 60, Lifetime: 1.2, Damage: 34,
	},
	gun: {
		Name: "gun", About: "Rapid and hard to dodge, at short range.", Mass: 1, Health: 40, share: 1,
		Cooldown: 0.35, Speed: 80, Lifetime: 0.6, Damage: 12,
	},
	torpedo: {
		Name: "torpedo", About: "Slow, but its blast tears off wings.", Mass: 2, Health: 50, share: 1,
		Cooldown: 4.5, Speed: 34, Lifetime: 2.5, Damage: 70, Blast: 25,
	},
}

func (p part) weapon() bool { return parts[p].Damage > 0 }
