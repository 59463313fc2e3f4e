package sametick

import "github.com/sametick/sametick/internal/core"

// A Policy says how a kind of entity is kept in step.
type Policy uint8

const (
	// Predicted entities answer their player's input at once: that player's machine
	// runs their Drive steps ahead of the server, and is corrected if it was wrong.
	// Everyone else sees them as Interpolated. Their fields are rounded to their
	// steps after every tick, so a step must be well below one tick's change.
	Predicted = Policy(core.Predicted)
	// Interpolated entities are run by the server alone, and drawn slightly in the
	// past, between two of its snapshots.
	Interpolated = Policy(core.Interpolated)
	// Extrapolated entities are run by the server alone, and drawn as they are now:
	// each field with a rate is projected from the newest snapshot, and the error
	// that the next reveals is blended out over one send interval. Fields that are
	// not blended show their newest value at once.
	Extrapolated = Policy(core.Extrapolated)
	// Ballistic entities are moved by the engine, on every machine, as a function of
	// time: each field with a rate goes on from its rounded value at the end of the
	// tick of the spawn. Players are sent that launch once, and nothing when the
	// entity expires. Changing an exported field launches it afresh, for another record.
	//
	// If one is despawned before it expires, views get an event named after the
	// kind, such as "shotEnded" for a Shot, whose value is the entity in that tick.
	Ballistic = Policy(core.Ballistic)
	// Owned entities are run by their player's machine alone, which sends their state once
	// for each snapshot. Everyone else sees them as Interpolated. They are rounded as Predicted
	// ones are, and their Drive steps can also launch what has a [Kind.CheckLaunch], emit
	// effects and fire a [Beam]. A player can lie about all of that, within what the game's checks let by.
	//
	// The server moves its copy on by its rates between states. If the server's code changes
	// an exported field or teleports the entity, the player starts again from that copy, a
	// round trip behind. While a player is silent for over 1.5 s, the server runs the entity.
	Owned = Policy(core.Owned)
	// InputDriven entities are run by every machine, from the inputs that the server says it used.
	// A client runs on ahead with its own input and others' last known, and is rolled back and smoothed
	// when the real ones come. A checksum guards the result, and a machine that differs is repaired.
	//
	// The kind's steps of [Drive] and [Kind.Together] are shared: they run on every machine, first in a
	// tick, for entities with no player too, and state is then rounded. They can read only the tick, the
	// settings and the exported fields of InputDriven entities. The effects that they emit and the Ballistic
	// entities that they spawn are not sent. Whatever else changes an entity costs the fields that it changed.
	InputDriven = Policy(core.InputDriven)
)
