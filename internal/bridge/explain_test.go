package bridge

import (
	"slices"
	"testing"

	"github.com/sametick/sametick"
)

func TestACorrectionIsReportedWithItsFieldsAndCause(t *testing.T) {
	s := sit(t, lampsUnder(sametick.Predicted, 0.5))
	s.play(0, 0)
	s.explain(true)
	s.play(0, 0)
	s.play(1, 0)

	r := reader{s.explain(true)}
	r.take(9)
	var names []string
	var traffic func()
	traffic = func() {
		for range r.whole() {
			names = append(names, r.words())
			r.take(1)
			traffic()
		}
	}
	if traffic(); !slices.Contains(names, "lamp") || !slices.Contains(names, "Level") {
		t.Errorf("the traffic names %q", names)
	}
	if r.whole() == 0 {
		t.Fatal("the server's lamp is dimmer than the page's, and there is no correction")
	}
	r.take(1)
	cause, _, kind := r.words(), r.words(), r.words()
	r.take(1)
	if fields, name, values := r.whole(), r.words(), r.take(2); cause != "not deterministic" || kind != "lamp" || fields != 1 || name != "Level" ||
		values[0] != 1 || values[1] > 0.51 {
		t.Errorf("%s of a %s went as %v, for %q", name, kind, values, cause)
	}

	if off := (reader{s.explain(false)}); !slices.Equal(off.numbers[9:], numbers{0, 0, 0}) {
		t.Errorf("once it is off, the report is %v", off.numbers)
	}
}
