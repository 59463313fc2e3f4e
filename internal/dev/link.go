package dev

import "encoding/json"

// linkVariable makes a program the child of a loop. It holds the loop's address, a space, and a secret to greet it with.
const linkVariable = "SAMETICK_DEV_LINK"

// The two then trade lines of JSON: an order, and its answer. The sametick command may be of another
// release than the game that it runs, so a field may be added to these, and none may change.
type order struct {
	// Build has the page built, and served from then on.
	Build bool `json:",omitempty"`
	// Open has a lobby opened, with WebTransport at this address, for the company of the last.
	Open    string          `json:",omitempty"`
	Company json.RawMessage `json:",omitempty"`
	// Describe asks for the company.
	Describe bool `json:",omitempty"`
}

type answer struct {
	Secret  string          `json:",omitempty"` // in the greeting
	Failure string          `json:",omitempty"`
	Page    string          `json:",omitempty"` // its version
	Addr    string          `json:",omitempty"` // of the lobby
	Company json.RawMessage `json:",omitempty"`
}
