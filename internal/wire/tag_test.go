package wire

import (
	"maps"
	"strings"
	"testing"
)

func TestAnInnerTagPutsOutWhatItContradicts(t *testing.T) {
	for _, c := range []struct{ outer, inner, want string }{
		{"range=10,step=0.1,owner", "max=3", "min=-10,max=3,step=0.1,owner"},
		{"range=10,step=0.1", "min=0", "min=0,max=10,step=0.1"},
		{"min=1,max=5,step=0.1", "range=2", "range=2,step=0.1"},
		{"axis", "range=2,step=0.5", "range=2,step=0.5"},
		{"angle,bits=8", "axis", "axis"},
		{"angle,bits=8", "bits=12", "angle,bits=12"},
		{"range=10,step=0.1", "angle,bits=8", "angle,bits=8"},
	} {
		outer, _, _ := parseTag(c.outer)
		want, _, _ := parseTag(c.want)
		if got, _, err := outer.with(c.inner); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q within %q gives %v and %v, want %q", c.inner, c.outer, got, err, c.want)
		}
	}
}

func TestATagThatContradictsItselfIsRefused(t *testing.T) {
	for _, text := range []string{"range=5,max=3", "axis,step=0.1", "angle,bits=8,range=3", "axis,angle", "range=1,step=0.1,bits=4"} {
		if _, _, err := (tag{}).with(text); err == nil || !strings.Contains(err.Error(), "drop one") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
