package netsim

import (
	"io"
	"strings"
	"testing"
	"time"
)

func TestATraceHoldsEachRowAndRepeats(t *testing.T) {
	for name, text := range map[string]string{
		"plain":       "0,10\n1000,80.5,0.25\n1500,30\n",
		"header":      "time_ms,delay_ms,loss\n0,10,0\n1000,80.5,0.25\n1500,30,",
		"windows":     "\ufeffTime_ms, Delay_ms, Loss\r\n0, 10\r\n\r\n1000, 80.5, 0.25\r\n1500, 30\r\n,,\r\n",
		"spreadsheet": "\"time_ms\";\"delay_ms\";\"loss\"\r0;10;\r1000;80,5;0,25\r1500;30;\r",
		"any order":   "note,Loss,Delay Ms,time_ms\nhome,,10,0\ntunnel,0.25,80.500,1000\n,0,30,1500\n",
		"tabs":        "# a comment\n5000\t10\n6000\t80.5\t0.25\n6500\t30\n",
		"title":       "Train to \"work, 5 May\n2 runs; one bad\n\n;;\nTime (ms);Delay (ms);Loss\n0;10\n;;\n1000;80,5;25 %\n1500;30\n",
		"title alone": "My train\n0,10\n1000,80.5,0.25\n1500,30\n",
		"sep":         "sep=|\n0|10\n1000|80,5|0,25\n1500|30\n",
		"spaces":      "  time_ms  delay_ms loss\n  0   10\n 1000   80,5 0,25\n 1500   30\n",
		"quoted":      "\"a, b\",time_ms,delay_ms,loss\n\"two\nlines\",0,10\n,\"1000\",\"80,5\",\"0,25\"\n,1500,30\n",
		"numpy":       "# delay_ms,time_ms,loss\n1.0e+01,0,0\n8.05e+01,1e3,0.25\n30,1500,0\n",
		"thousands":   "0;10\n1.000;80,500;0,25\n1 500,0;30 ms\n",
		"ping's note": "time_ms,delay_ms,loss,note\n0,10,,icmp_seq=1\n1000,80.5,0.25\n1500,30\n",
		"from a chat": "```csv\ntime_ms,delay_ms,loss\n(ms),(ms),\n0,10\n1000,80.5,0.25\n1500,30\n```\n",
		"utf-16":      "\xff\xfe" + strings.Join(strings.Split("0,10\n1000,80.5,0.25\n1500,30\n", ""), "\x00") + "\x00",
	} {
		trace, err := ReadTrace(strings.NewReader(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for now, want := range map[time.Duration]traceRow{
			0: {delay: 10 * ms}, 999 * ms: {delay: 10 * ms}, 1000 * ms: {delay: 80500 * time.Microsecond, loss: 0.25},
			1999 * ms: {delay: 30 * ms}, 2000 * ms: {delay: 10 * ms}, 5700 * ms: {delay: 30 * ms},
		} {
			if delay, loss := trace.at(now); delay != want.delay || loss != want.loss {
				t.Errorf("%s: at %v the delay is %v and the loss %v, want %+v", name, now, delay, loss, want)
			}
		}
	}
}

func TestABadTraceIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "no rows",
		"time_ms,delay_ms\n":                 "no rows",
		"0,10\n1700000000000,5\n":            "line 2: time_ms 1700000000000 is over a year after",
		"0,10\n5\n":                          `line 2: delay_ms cannot be ""`,
		"0,10,0,1\n":                         "line 1: it has 4 columns",
		"0,10\n\n5,slow\n":                   `line 3: delay_ms cannot be "slow"`,
		"0,-1\n":                             `delay_ms cannot be "-1"`,
		"0,10001\n":                          "from 0 to 10000",
		"0,NaN\n":                            `delay_ms cannot be "NaN"`,
		"0,10,5\n":                           `loss cannot be "5"`,
		"5,10\n5,20\n":                       "line 2: time_ms 5 is not after",
		"time_ms,loss\n0,0.5\n":              "line 1: the header has no column delay_ms",
		"time_ms,delay_ms,loss %\n0,1,5\n":   "line 1: the header has no column loss",
		"0,1\n\"1,000\",2\n":                 `line 2: time_ms "1,000" could be read in two ways`,
		"0;1\n1.000;2\n":                     `line 2: time_ms "1.000" could be read in two ways`,
		"0;1\n1,000;2\n":                     `line 2: time_ms "1,000" could be read in two ways`,
		"0\t1,200\n":                         `line 1: delay_ms "1,200" could be read in two ways`,
		"Train\ntime_s,rtt_ms\n0,10\n":       "line 2: the header has no column time_ms",
		"time_ms,delay_ms,Delay ms\n0,1,2\n": "line 1: the header has 2 columns called delay_ms",
		"time_ms,delay_ms\n0,10,5\n":         "line 2: it has 3 columns, not 2",
		"0,slow\n5,10\n":                     `line 1: delay_ms cannot be "slow"`,
		"Train\n\ntime_ms;delay_ms\n0;1\nMean;1\n": `line 5: time_ms cannot be "Mean"`,
		"0,\"10\n": "line 1",
	} {
		if _, err := ReadTrace(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestAnEndlessTraceIsRefused(t *testing.T) {
	if _, err := ReadTrace(io.Reader(endless{})); err == nil || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestATraceReplacesDelayAndLoss(t *testing.T) {
	trace, err := ReadTrace(strings.NewReader("0,200\n"))
	if err != nil {
		t.Fatal(err)
	}
	if r := skirmish(t, nil, Over(Network{Trace: trace, RTT: ms, Loss: 1})); r.ViewDelayMs < 233 || r.ViewDelayMs > 250 {
		t.Errorf("the view is %v ms old on a path of 200", r.ViewDelayMs)
	}
}
