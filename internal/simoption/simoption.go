// Package simoption lets the engine give package netsim options that are no part of its API.
package simoption

// A Handle is what a netsim.Option is made of.
type Handle struct {
	_     [0]func() // Comparing two would panic.
	value any
}

// Of returns the option that stands for a value. A server.Recorder has the room recorded, across any change of host.
func Of(value any) Handle { return Handle{value: value} }

// Value undoes [Of].
func Value(h Handle) any { return h.value }
