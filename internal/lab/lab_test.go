package lab

import (
	"encoding/json"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
)

const (
	seed = 1

	// steady is a round trip of 200 ms with no jitter or loss, and satellite one of 600 ms.
	steady    = "&rtt=200&jitter=0&loss=0"
	satellite = "&rtt=600&jitter=0&loss=0"
	roundTrip = 200
)

// A visit is a lab, and all that it has shown.
type visit struct {
	*Lab
	t       *testing.T
	picture *Picture
	samples []Sample
	marks   [panes]map[string][]Mark
}

func open(t *testing.T, query string) *visit {
	t.Helper()
	t.Logf("seed %d, %s", seed, query)
	v := &visit{Lab: New(seed), t: t}
	v.set(query)
	v.forget()
	v.run(0)
	return v
}

func (v *visit) set(query string) {
	v.t.Helper()
	settings, notes := Parse(query)
	if err := v.Set(settings); err != nil || notes != nil {
		v.t.Fatal(err, notes)
	}
}

func (v *visit) forget() *visit {
	v.samples, v.marks = nil, [panes]map[string][]Mark{{}, {}, {}}
	return v
}

// run lets time pass a frame at a time, and calls each look after every one.
func (v *visit) run(d time.Duration, looks ...func(*Picture)) *visit {
	v.t.Helper()
	for left := d; left >= 0; left -= frame {
		var err error
		if v.picture, err = v.Run(min(left, frame)); err != nil {
			v.t.Fatal(err)
		}
		if left <= frame/2 {
			break
		}
		v.samples = append(v.samples, v.picture.Samples...)
		for i, p := range v.picture.Panes {
			for _, m := range p.Marks {
				// The server's are made before the frame's ageing.
				if m.Age == 0 || i == onServer && m.Age == frame.Seconds() {
					v.marks[i][m.Kind] = append(v.marks[i][m.Kind], m)
				}
			}
		}
		for _, look := range looks {
			look(v.picture)
		}
	}
	return v
}

func (v *visit) count(pane int, kind string) int { return len(v.marks[pane][kind]) }

func (v *visit) mean(of func(Sample) *float64) float64 {
	sum, n := 0.0, 0.0
	for _, s := range v.samples {
		if value := of(s); value != nil {
			sum, n = sum+*value, n+1
		}
	}
	return sum / n
}

func (v *visit) delay(pane int) float64 {
	return v.mean(func(s Sample) *float64 { return s.Delay[pane] })
}

func (v *visit) offBy(pane int) float64 {
	return v.mean(func(s Sample) *float64 { return s.Error[pane] })
}

func (v *visit) bytes(i int) float64 { return v.mean(func(s Sample) *float64 { return s.Bytes[i] }) }

func (v *visit) agreement(pane int) float64 { return *v.samples[len(v.samples)-1].Agreement[pane] }

// holdB has B stand still from now on.
func (v *visit) holdB() *visit {
	v.trial.bots.nextTurn[screenB], v.trial.inputs[screenB].Move = math.MaxInt64, geom.Vec2{}
	return v
}

func within(t *testing.T, what string, got, least, most float64) {
	t.Helper()
	if !(got >= least && got <= most) {
		t.Errorf("%s is %.3g, want %g to %g", what, got, least, most)
	}
}

func TestALongWaitIsNotMadeUpFor(t *testing.T) {
	v := open(t, "")
	picture, err := v.Run(time.Hour)
	if err != nil || math.Abs(picture.Time-maxStep.Seconds()) > frame.Seconds() {
		t.Errorf("an hour away moved the match to %+v, %v", picture, err)
	}
}

func TestSlowMotionAddsUpToWholeFrames(t *testing.T) {
	v := open(t, "")
	for range 1000 {
		v.picture, _ = v.Run(time.Millisecond)
	}
	within(t, "the time", v.picture.Time, 0.99, 1.01)
}

func TestTheNetworkChangesUnderTheMatchAndAPolicyStartsAnother(t *testing.T) {
	v := open(t, "policy=interpolated&rtt=0&jitter=0&loss=0").run(4 * time.Second)
	near, at := v.delay(screenA), v.picture.Panes[onServer].B.Pos
	v.set("policy=interpolated" + steady)
	if now := v.run(0).picture.Panes[onServer].B.Pos; now != at {
		t.Errorf("a slider moved B from %v to %v", at, now)
	}
	within(t, "the delay that it added", v.run(6*time.Second).forget().run(4*time.Second).delay(screenA)-near, 170, 240)

	v.set("policy=predicted" + steady)
	within(t, "the new policy's delay", v.forget().run(time.Second).delay(screenA), 0, 25)
	within(t, "the time, which the plots need to go on", v.picture.Time, 14.9, 15.1)
}

func TestTheSendRateSetsHowOftenStatesCome(t *testing.T) {
	for query, rate := range map[string]float64{"send=5&loss=0": 5, "send=60&loss=0&jitter=0": 60, "send=20&loss=30&jitter=0": 14} {
		came := 0.0
		open(t, query).run(10*time.Second, func(p *Picture) {
			if states := p.Panes[screenB].Received[0]; states[len(states)-1].Age == 0 {
				came++
			}
		})
		within(t, "the states a second", came/10, rate*0.85, rate*1.15)
	}
}

func TestTheWorstNetworkStopsNothing(t *testing.T) {
	for _, policy := range policyChoices {
		for _, rule := range []string{attacker, victim} {
			v := open(t, "rtt=800&jitter=100&loss=30&send=4&policy="+policy.Value+"&hits="+rule)
			// A person can push and aim further than any field goes.
			v.Fire(geom.Vec2{X: 1e9, Y: -1e9})
			v.Shove()
			if _, err := json.Marshal(v.run(10 * time.Second).picture); err != nil || len(v.picture.Panes[screenA].Shots) == 0 {
				t.Errorf("%s with %s shows %+v, %v", policy.Value, rule, v.picture, err)
			}
		}
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	heap := func(l *Lab, after time.Duration) float64 {
		for range after / maxStep {
			if _, err := l.Run(maxStep); err != nil {
				t.Fatal(err)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		runtime.KeepAlive(l)
		return float64(stats.HeapAlloc)
	}
	for _, query := range []string{"hits=victim", "policy=inputdriven", "policy=owned"} {
		l := open(t, query).Lab
		before := heap(l, 30*time.Second)
		within(t, "the bytes gained in three minutes", heap(l, 3*time.Minute)-before, math.Inf(-1), 30_000)
	}
}

func TestAPersonTakesOverFromTheBotAndKeepsAKeyDownThroughAChange(t *testing.T) {
	v := open(t, "").run(500 * time.Millisecond)
	v.set("driver=you")
	within(t, "A's speed with no key down", v.run(500 * time.Millisecond).picture.Panes[screenA].A.Vel.Len(), 0, 0)
	v.Steer(geom.Vec2{Y: 1})
	v.set("driver=you&policy=owned")
	within(t, "A's speed upward", v.run(500 * time.Millisecond).picture.Panes[screenA].A.Vel.Y, 4, 5)
}
