package netsim

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// ping is translated, and Windows saves it in any code page, so these go by a line's shape wherever they can.
var (
	pingAddress = regexp.MustCompile(`\d+\.\d+\.\d+\.\d+|::|(?i:[\da-f]{1,4}:){7}`)
	pingTime    = regexp.MustCompile(`([=<])\s*(\d{1,9}(?:[.,]\d+)?)\s*([^\s\d=<.,()]{1,6})(?:[\s(]|$)`)
	pingCut     = regexp.MustCompile(`^[\[(<]?(?:\.{3,}|…)[\])>]?$`)

	unixCommand = regexp.MustCompile(`\bping6?\s(?:.*\s)?-[a-zA-Z46]*i\s*(\d{0,4}[.,]?\d{1,6})\b`)
	unixHeader  = regexp.MustCompile(`\bPING6?[ (].*\d`)
	unixSeq     = regexp.MustCompile(`([:,] )?\b(?:icmp_[sr]eq[= ]|seq=)(\d{1,9})`)
	unixStamp   = regexp.MustCompile(`^\[(\d{1,11}[.,]\d+)\]|^(\d\d):(\d\d):(\d\d\.\d+) `)
	unixSummary = regexp.MustCompile(`(\d{1,9})[^\d:/.]+(\d{1,9})[^\d:/.].*%(?:\D+(\d{1,12}))?`)

	windowsSummary = regexp.MustCompile(`=\s*(\d{1,9})\D+=\s*\d+\D+=\s*\d`)
	windowsFailure = regexp.MustCompile(`(?i)timed out\.?$|unreachable\.?$|general failure|transmit failed|expired (in|during)|no resources|` +
		`hardware error|be fragmented|berschreitung der Anforderung|attente de la demande`)
	// windowsSentence matches what a translated failure looks like, and a prompt does not.
	windowsSentence = regexp.MustCompile(`^[^>=$#]*(?:\.|[^\x00-\x7f]B?)$`)
)

// isPing reports whether a line of ping's comes before any header of a CSV.
func isPing(lines []string) bool {
	for _, line := range lines {
		if key := columnKey(line); strings.Contains(key, "timems") && strings.Contains(key, "delayms") {
			return false
		}
		if strings.HasPrefix(line, "#") {
			continue
		}
		if strings.Contains(line, "seq") && unixSeq.MatchString(line) || strings.Contains(line, "packets transmitted") ||
			strings.Contains(line, "Request timed out") || strings.Contains(line, ": ") && pingAddress.MatchString(line) && pingTime.MatchString(line) {
			return true
		}
	}
	return false
}

// A pingLog reads the lines of any number of runs of ping.
type pingLog struct {
	runs     []*pingRun
	asked    time.Duration // the interval in a command that was pasted above the next run
	ruled    bool          // the last line was the rule above a Unix summary
	headed   bool          // the last line was a heading of Windows's
	english  bool          // so every failure is known by its words
	failures map[string]bool
}

func readPing(lines []string) (*Trace, error) {
	log := pingLog{failures: map[string]bool{}}
	for i, line := range lines {
		// A last line with no end may have been cut anywhere.
		if err := log.read(strings.TrimSpace(line), i == len(lines)-1); err != nil {
			return nil, atLine(i, err)
		}
	}
	return traceOfPings(log.runs)
}

func (l *pingLog) read(line string, unfinished bool) error {
	if line == "" || line[0] == '#' && !unixCommand.MatchString(line) {
		return nil
	}
	ruled := l.ruled
	l.ruled = strings.Contains(line, "--- ") && strings.HasSuffix(line, "---")
	if seq := unixSeq.FindStringSubmatchIndex(line); seq != nil {
		return l.readNumbered(line, seq, unfinished)
	}
	switch run, command := l.open(), unixCommand.FindStringSubmatch(line); {
	case l.ruled:
	case command != nil:
		l.asked = seconds(command[1])
	case unixHeader.MatchString(line) && !windowsFailure.MatchString(line):
		// Only iputils counts from 1, and only its header has neither of these.
		l.begin(true).expect(!strings.Contains(line, "): ") && !strings.Contains(line, "-->"))
	case run == nil || !run.numbered:
		return l.readWindows(line, unfinished)
	case pingCut.MatchString(line):
		return errors.New("lines were cut out here, and would count as losses: use the whole output, or one unbroken part of it")
	case ruled || strings.Contains(line, "packets transmitted"):
		if figures := unixSummary.FindStringSubmatch(line); figures != nil {
			return run.sumUp(whole(figures[1]), whole(figures[2]), figures[3] != "", time.Duration(whole(figures[3]))*time.Millisecond)
		}
	}
	return nil
}

// open returns the run that the next ping would belong to, if there is one.
func (l *pingLog) open() *pingRun {
	if n := len(l.runs); n > 0 && !l.runs[n-1].ended {
		return l.runs[n-1]
	}
	return nil
}

func (l *pingLog) begin(numbered bool) *pingRun {
	run := &pingRun{numbered: numbered, last: -1}
	if numbered { // To Windows, -i is the time to live.
		run.interval = l.asked
	}
	l.runs, l.asked = append(l.runs, run), 0
	return run
}

// readNumbered reads a line of a Unix ping that has a sequence number, given where unixSeq found that.
func (l *pingLog) readNumbered(line string, at []int, unfinished bool) error {
	seq, rest, shapedAsReply := whole(line[at[4]:at[5]]), line[at[1]:], at[2] >= 0
	rtt, after, replied := roundTripIn(rest)
	switch {
	case !replied && shapedAsReply && unfinished:
		return nil
	case !replied && (strings.Contains(rest, "ttl=") || strings.Contains(rest, "hlim=")):
		return errors.New("this reply has no time: run ping with packets of its usual size, and keep each reply on one line")
	}
	run := l.open()
	if run == nil || !run.numbered || replied && run.restartsAt(seq, strings.Contains(after, "(")) {
		run = l.begin(true)
	}
	if index := run.sent(seq); replied {
		run.answer(index, rtt, stampOf(line))
	}
	return nil
}

// readWindows reads a line of a ping that has a line for each request, and no numbers.
func (l *pingLog) readWindows(line string, unfinished bool) error {
	run, addressed := l.open(), pingAddress.FindString(line)
	fields, _, hasTTL := strings.Cut(line, "TTL=")
	rtt, _, replied := roundTripIn(fields)
	replied = replied && addressed != "" && (hasTTL || !unfinished || strings.Contains(addressed, ":"))
	translated := (run != nil || l.headed) && !l.english && !unfinished && windowsSentence.MatchString(line) && !pingCut.MatchString(line)
	switch figures := windowsSummary.FindStringSubmatch(line); {
	case replied:
		l.english = strings.Contains(line, "Reply from")
	case addressed != "" && (strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")):
		l.headed, l.english = true, strings.Contains(line, "Pinging ")
		return nil
	case addressed == "" && figures != nil:
		if l.headed = false; run != nil {
			return run.tally(whole(figures[1]))
		}
		return nil
	case windowsFailure.MatchString(line) && !strings.Contains(line, "ping: ") || l.failures[line] || translated:
		l.failures[line] = true
	default:
		return nil
	}
	if run == nil || l.headed {
		run = l.begin(false)
		run.whole, l.headed = l.headed, false
	}
	if run.last++; replied {
		run.answer(run.last, rtt, 0)
	}
	return nil
}

// roundTripIn returns the last time that some text gives, and what follows it.
func roundTripIn(text string) (rtt time.Duration, after string, ok bool) {
	all := pingTime.FindAllStringSubmatchIndex(text, -1)
	if all == nil {
		return 0, "", false
	}
	at := all[len(all)-1]
	rtt = seconds(text[at[4]:at[5]])
	switch text[at[6]:at[7]] {
	case "s", "sec":
	case "us", "usec", "µs":
		rtt /= 1e6
	default:
		rtt /= 1e3
	}
	if text[at[2]] == '<' {
		rtt /= 2
	}
	return rtt, text[at[7]:], true
}

// stampOf returns when a line was printed, by ping -D or --apple-time, or 0 if it does not say.
func stampOf(line string) time.Duration {
	stamp := unixStamp.FindStringSubmatch(line)
	if stamp == nil {
		return 0
	}
	return seconds(stamp[1]) + time.Duration(60*whole(stamp[2])+whole(stamp[3]))*time.Minute + seconds(stamp[4])
}

// seconds and whole read digits that a pattern has matched, and give 0 for none.
func seconds(digits string) time.Duration {
	d, _ := time.ParseDuration(strings.Replace(digits, ",", ".", 1) + "s")
	return d
}

func whole(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}
