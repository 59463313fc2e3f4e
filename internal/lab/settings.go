package lab

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sametick/sametick/netsim"
)

const (
	// The most that the sliders reach.
	maxRoundTrip, maxJitter = 800 * time.Millisecond, 100 * time.Millisecond
	maxLossPercent          = 30
	// maxNotes bounds the complaints about one address, and maxQuoted what each repeats of it, in characters.
	maxNotes, maxQuoted = 4, 24
)

// A Control is one setting, as the page offers it and the address names it.
type Control struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Usual string `json:"usual"`
	Unit  string `json:"unit"`
	// It takes one of Choices, or if there are none, a whole number from 0 to Most.
	Choices []Choice `json:"choices,omitempty"`
	Most    int      `json:"most"`
}

// A Choice is one value of a setting.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Text  string `json:"text"` // what it buys and what it costs
}

// A Preset sets the network's sliders together.
type Preset struct {
	Label  string   `json:"label"`
	Values Settings `json:"values"`
}

// Controls lists every setting. The last four are for the page alone.
var Controls = []Control{
	{Name: "policy", Label: "Sync policy", Usual: predicted, Choices: policyChoices},
	{Name: "hits", Label: "Hit rule", Usual: rewound, Choices: ruleChoices},
	{Name: "rtt", Label: "Round trip", Usual: "150", Unit: "ms", Most: int(maxRoundTrip.Milliseconds())},
	{Name: "jitter", Label: "Jitter", Usual: "20", Unit: "ms", Most: int(maxJitter.Milliseconds())},
	{Name: "loss", Label: "Loss", Usual: "3", Unit: "%", Most: maxLossPercent},
	{Name: "send", Label: "Send rate", Usual: "20", Unit: "Hz", Choices: plain("4", "5", "6", "10", "12", "15", "20", "30", "60")},
	{Name: "driver", Label: "Who drives A", Usual: "bot", Choices: []Choice{{Value: "bot", Label: "Bot"}, {Value: "you", Label: "You"}}},
	{Name: "speed", Label: "Speed", Usual: "1", Choices: []Choice{{Value: "1", Label: "1×"}, {Value: "0.25", Label: "¼×"}, {Value: "0.1", Label: "⅒×"}}},
	{Name: "truth", Label: "Server’s truth", Usual: "on", Choices: plain("on", "off")},
	{Name: "received", Label: "Received states", Usual: "on", Choices: plain("on", "off")},
	{Name: "hitboxes", Label: "Tested hitbox", Usual: "on", Choices: plain("on", "off")},
}

// Presets are networks that players commonly have.
var Presets = []Preset{
	{"LAN", Settings{"rtt": "2", "jitter": "0", "loss": "0"}},
	{"Wi-Fi", Settings{"rtt": "40", "jitter": "10", "loss": "1"}},
	{"Mobile", Settings{"rtt": "150", "jitter": "20", "loss": "3"}},
	{"Satellite", Settings{"rtt": "600", "jitter": "30", "loss": "1"}},
}

func plain(values ...string) (choices []Choice) {
	for _, v := range values {
		choices = append(choices, Choice{Value: v, Label: v})
	}
	return choices
}

// Settings holds values by the names of [Controls].
type Settings map[string]string

// Parse reads the query of an address. Every setting gets a value: one that is
// missing or wrong gets its usual one, and a note says what was wrong.
func Parse(query string) (settings Settings, notes []string) {
	settings = Settings{}
	for _, c := range Controls {
		settings[c.Name] = c.Usual
	}
	for pair := range strings.SplitSeq(strings.TrimPrefix(query, "?"), "&") {
		name, value, _ := strings.Cut(pair, "=")
		if note := settings.set(tidy(name), tidy(value)); note != "" && len(notes) < maxNotes {
			notes = append(notes, note)
		}
	}
	return settings, notes
}

// tidy takes what cannot be unescaped, such as "5%", as it stands.
func tidy(text string) string {
	if unescaped, err := url.QueryUnescape(text); err == nil {
		text = unescaped
	}
	return strings.ToLower(strings.TrimSpace(text))
}

func (s Settings) set(name, value string) (note string) {
	i := slices.IndexFunc(Controls, func(c Control) bool { return c.Name == name })
	if name == "" && value == "" {
		return ""
	}
	if i < 0 {
		return fmt.Sprintf("The address names %s, which is not a setting, so it is left out.", quote(name))
	}
	c := Controls[i]
	taken, ok := c.take(strings.TrimSpace(strings.TrimSuffix(value, strings.ToLower(c.Unit))))
	if ok {
		s[name] = taken
		return ""
	}
	return fmt.Sprintf("The address gives %s as %s, but it takes %s. It is now %s.", name, quote(value), c.allowed(), s[name])
}

func (c Control) take(value string) (string, bool) {
	if c.Choices != nil {
		return value, slices.ContainsFunc(c.Choices, func(choice Choice) bool { return choice.Value == value })
	}
	n, err := strconv.Atoi(value)
	return strconv.Itoa(n), err == nil && n >= 0 && n <= c.Most
}

func (c Control) allowed() string {
	if c.Choices == nil {
		return fmt.Sprintf("a whole number from 0 to %d", c.Most)
	}
	var values []string
	for _, choice := range c.Choices {
		values = append(values, choice.Value)
	}
	last := len(values) - 1
	return strings.Join(values[:last], ", ") + " or " + values[last]
}

// quote escapes what cannot be seen, such as a mark that would turn the rest of a note right to left.
func quote(text string) string {
	if letters := []rune(text); len(letters) > maxQuoted {
		text = string(letters[:maxQuoted]) + "…"
	}
	return strconv.Quote(text)
}

// Query is the reverse of [Parse]. It leaves out what is usual.
func (s Settings) Query() string {
	var pairs []string
	for _, c := range Controls {
		if s[c.Name] != c.Usual {
			pairs = append(pairs, c.Name+"="+s[c.Name])
		}
	}
	return strings.Join(pairs, "&")
}

func (s Settings) network() netsim.Network {
	number := func(name string) int {
		n, _ := strconv.Atoi(s[name]) // Parse has checked it.
		return n
	}
	return netsim.Network{
		RTT:    time.Duration(number("rtt")) * time.Millisecond,
		Jitter: time.Duration(number("jitter")) * time.Millisecond,
		Loss:   float64(number("loss")) / 100,
	}
}
