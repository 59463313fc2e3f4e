package admin

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobby"
)

func FuzzAdminCall(f *testing.F) {
	f.Add(true, `{"name": "Ada", "reason": "enough"}`, "127.0.0.1:9090")
	f.Add(false, `{"reason": "\u202e"}`, "[::1]")
	f.Add(false, `{"reason": 7}`, "a.local.")
	f.Fuzz(func(t *testing.T, kick bool, body, host string) {
		d := newDesk(t, lobby.Config{})
		path := "POST /rooms/" + d.seated("Ada", "/api/rooms", `{"game": "dots"}`).Room.ID + map[bool]string{true: "/kick", false: "/close"}[kick]
		w := d.ask(path, body, "Host", host)
		var refusal api.Refusal
		explained := w.Code/100 == 4 && json.Unmarshal(w.Body.Bytes(), &refusal) == nil && refusal.Message != ""
		if left := len(d.rooms()); (w.Code != http.StatusNoContent || left != 0) && (!explained || left != 1) {
			t.Errorf("got %d %s, with %d rooms left", w.Code, w.Body, left)
		}
	})
}
