package lab

import (
	"maps"
	"testing"
	"unicode/utf8"
)

func FuzzLabAddress(f *testing.F) {
	f.Add("?policy=owned&hits=victim&rtt=600ms&loss=5%25&send=4&driver=you")
	f.Add("rtt=%zz&=&\xff=1&jitter=+9")
	f.Fuzz(func(t *testing.T, query string) {
		offer := OfferFor(query)
		if again, notes := Parse(offer.Query); notes != nil || !maps.Equal(again, offer.Settings) {
			t.Errorf("%v is written as %q, which is read as %v with %q", offer.Settings, offer.Query, again, notes)
		}
		for _, note := range offer.Notes {
			if !utf8.ValidString(note) || len(note) > 500 {
				t.Errorf("a note reads %q", note)
			}
		}
	})
}
