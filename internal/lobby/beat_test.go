package lobby

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"
)

func TestRoomsTickTogetherInLotsThatStayBoundedAsRoomsComeAndGo(t *testing.T) {
	const open = 5 * roomsInStep
	l := &Lobby{rooms: map[string]*room{}}
	phases := map[string]time.Duration{}
	for i := range 4 * open {
		oldest, id, r := fmt.Sprint(i-open), fmt.Sprint(i), &room{}
		delete(l.rooms, oldest)
		delete(phases, oldest)
		now := beatInterval + time.Duration(i)*37*time.Millisecond
		beat := l.beat(r, now)
		if beat > now || beat <= now-beatInterval {
			t.Fatalf("a room that opens at %v counts from %v", now, beat)
		}
		l.rooms[id], phases[id] = r, (beat % beatInterval % (time.Second / 60)).Round(time.Millisecond)
	}
	inStep := map[time.Duration]int{}
	for _, phase := range phases {
		inStep[phase]++
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(inStep)), func(n int) bool { return n != roomsInStep }) {
		t.Errorf("by the time past a sixtieth, so many rooms tick: %v; want %d at each", inStep, roomsInStep)
	}
}
