// Viewer has no rules. It only draws a world.
package main

import (
	"math"
	"time"

	"github.com/sametick/sametick"
)

func main() {
	for range time.Tick(time.Second) {
		go draw(nil)
	}
}

func draw(w *sametick.World) { println(math.Sin(w.Time())) }
