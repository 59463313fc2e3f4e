package broken

import "github.com/sametick/sametick"

func step(w *sametick.World) { w.Jump() }
