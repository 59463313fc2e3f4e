package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestANetAnswersAtOnceAndCatchesTheFirefly(t *testing.T) {
	g := game()
	nets, flies := sametick.KindOf[Net](g), sametick.KindOf[Firefly](g)
	m := netsim.Start(t, g, netsim.Players(2), netsim.Rough())
	m.Run(time.Second)
	ada := m.Client(0)
	chase := func() {
		m.Input(0, Input{Move: flies.First(ada.World()).Pos.Sub(nets.Of(ada.World(), ada.Player()).Pos).Unit()})
	}

	chase()
	m.RunUntil(func() bool { return nets.Of(ada.World(), ada.Player()).Pos.Len() > 0 })
	if pos := nets.Of(m.World(), ada.Player()).Pos; pos.Len() > 0 {
		t.Errorf("the server had the net at %v before its player saw it move", pos)
	}

	m.RunUntil(func() bool {
		chase()
		return nets.Of(m.Client(1).World(), ada.Player()).Score >= 3
	})
	m.AssertConverged()
}

func TestItIsAtMost60LinesOfGoAnd40OfTypeScript(t *testing.T) {
	for pattern, most := range map[string]int{"*.go": 60, "view/*.ts": 40} {
		files, _ := filepath.Glob(pattern)
		lines := 0
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if file != "main_test.go" && !strings.HasSuffix(file, ".gen.ts") {
				lines += strings.Count(string(text), "\n")
			}
		}
		if lines == 0 || lines > most {
			t.Errorf("%s has %d lines, and may have %d", pattern, lines, most)
		}
	}
}
