// Carrier prints what it carries. It imports next to nothing, so it is quick to compile for another system.
package main

import "github.com/sametick/sametick/internal/payload"

func main() { print(payload.Get()) }
