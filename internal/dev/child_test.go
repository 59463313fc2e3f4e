package dev

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

// misbehaviour says how a copy of this test program is to go wrong, in place of calling cli.Main.
const misbehaviour = "DEV_TEST_MISBEHAVIOUR"

func TestMain(m *testing.M) {
	switch os.Getenv(misbehaviour) {
	case "":
		m.Run()
	case "panic":
		fmt.Println(strings.Repeat("chatter\n", maxLastWords))
		panic("the level has no exit")
	case "stall":
		time.Sleep(time.Hour)
	}
}

func TestAProgramThatNeverServesIsExplained(t *testing.T) {
	program, err := os.ReadFile(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	for how, want := range map[string]string{"panic": "panic: the level has no exit", "return": "its main must call cli.Main", "stall": errStuck.Error()} {
		t.Setenv(misbehaviour, how)
		work, c := t.TempDir(), newChild()
		if how == "stall" {
			c.patience = time.Millisecond
		}
		err := c.spawn(t.Context(), work, ".", program, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > maxLastWords+100 {
			t.Errorf("on a %s, got %.200v", how, err)
		}
		if left, _ := os.ReadDir(work); len(left) > 0 {
			t.Errorf("on a %s, %v is left", how, left)
		}
	}
}
