package page

import (
	"bytes"
	"errors"
	"net/http"
	"reflect"
	"testing"
)

func TestParcelCarriesThePageOrWhyThereIsNone(t *testing.T) {
	pass := func(s site, failure error) (http.Handler, error) {
		var packed bytes.Buffer
		if err := Pack(&packed, s, failure); err != nil {
			t.Fatal(err)
		}
		if _, err := Unpack(bytes.NewReader(packed.Bytes()[:packed.Len()-1])); err == nil {
			t.Error("a parcel that was cut short was taken")
		}
		parcel, err := Unpack(&packed)
		if err != nil {
			t.Fatal(err)
		}
		return parcel.Open()
	}
	built := site{}
	built.addPage(indexFile, compress([]byte("<p>")))
	built.addAsset("game.wasm", compress([]byte("rules")))
	if got, err := pass(built, nil); !reflect.DeepEqual(got, built) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := pass(nil, errors.New("cannot bundle")); err == nil || err.Error() != "cannot bundle" {
		t.Errorf("got %v", err)
	}
}
