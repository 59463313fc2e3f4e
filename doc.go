// Package sametick is what a game imports. A game declares its rules once. The engine runs
// them on the server and, ahead of time, on each player's machine.
//
// # Declaring a game
//
// Start with [NewGame], declare the rest before any room opens, and hand the game to cli.Main,
// or to netsim in a test. A declaration that takes one of the game's own types is a function,
// since a Go method cannot be generic.
//
//   - State: [Define] a [Kind] of entity, with the [Policy] that keeps it in step. [Game.Phase]
//     is a stage of a match, and [DefineJournal] is for what is too large to send.
//   - Rules: [Drive] applies a player's input to that player's entities. [Game.OnTick],
//     [Game.OnStart], [Game.OnJoin] and [Game.OnLeave] run on the server alone.
//   - Messages: [DefineEvent] and [DefineEffect] go to players, and [DefineRequest] comes from them.
//   - Shooting: [DefineTargets], then [Targets.Raycast], [DefineBeam] or [DefineProjectile].
//   - Rooms: [Game.Seats], [Game.Rates], the settings [Game.Number] and [Game.Choice], and a [Bot].
//   - Who is sent what: [Kind.VisibleIf], [Kind.VisibleToTeam], [Kind.SetRadius] and [World.SetBudget].
//
// # Rules that predict exactly
//
// Keep all state in the [World], and take time and chance from it too. Start no goroutine, and
// do not range over a map.
//
// Compute alike on every machine. Package math's Abs, Ceil, Copysign, Floor, Round, Sqrt and Trunc
// do; take trigonometry from package geom. Wrap each product that feeds a sum in float64(…), which
// stops the compiler from fusing the two. That holds for the server's own steps too, since a replay
// or a room may move to another machine. The command "sametick vet" finds what is missed.
package sametick
