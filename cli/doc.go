// Package cli is the command line of a Sametick program. A game's main function is
// one call to [Main], which gives it the commands that docs/commands.md describes.
// Built for js/wasm, the same program is the client that runs in the page.
package cli
