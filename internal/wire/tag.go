package wire

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const (
	// MaxExact bounds ticks and ids to what a float64, and so JavaScript, holds
	// exactly, with a bit to spare for rounding.
	MaxExact = 1<<52 - 1
	// MaxSteps bounds a tagged range either side of zero, so that extrapolating
	// cannot overflow.
	MaxSteps = 1 << 32
	// MaxAngleBits is the finest angle.
	MaxAngleBits = 32
	// axisSteps puts -1, 0 and 1 exactly on steps of a signed byte.
	axisSteps = 127
)

var (
	numberOptions = []string{"range", "min", "max", "step", "bits"}
	flagOptions   = []string{"angle", "axis", "owner", "unpredicted", "snap", "expires"}
	// rivals cannot both hold. One tag may not have the two, and an inner tag's puts out an outer one's.
	rivals = [][2]string{
		{"range", "min"}, {"range", "max"}, {"axis", "angle"},
		{"axis", "range"}, {"axis", "min"}, {"axis", "max"}, {"axis", "step"}, {"axis", "bits"},
		{"angle", "range"}, {"angle", "min"}, {"angle", "max"}, {"angle", "step"},
		{"bits", "range"}, {"bits", "min"}, {"bits", "max"}, {"bits", "step"},
	}
)

// A tag holds the options of a `net:"…"` struct tag. Flags have the value 1.
type tag map[string]float64

// with returns the options of t overlaid by those in text, and the field that text names as a rate.
func (t tag) with(text string) (merged tag, rate string, err error) {
	own, rate, err := parseTag(text)
	if err != nil {
		return nil, "", err
	}
	merged = tag{}
	maps.Copy(merged, t)
	if t.has("range") && (own.has("min") || own.has("max")) {
		merged["min"], merged["max"] = -t["range"], t["range"]
	}
	for _, pair := range rivals {
		for i, key := range pair {
			if other := pair[1-i]; own.has(key) && own.has(other) {
				return nil, "", fmt.Errorf("has both %s and %s: drop one", key, other)
			} else if own.has(key) {
				delete(merged, other)
			}
		}
	}
	maps.Copy(merged, own)
	return merged, rate, nil
}

func parseTag(text string) (t tag, rate string, err error) {
	t = tag{}
	for option := range strings.SplitSeq(text, ",") {
		key, value, hasValue := strings.Cut(strings.TrimSpace(option), "=")
		switch {
		case key == "" && !hasValue:
		case key == "rate" && value != "":
			rate = value
		case slices.Contains(flagOptions, key) && !hasValue:
			t[key] = 1
		case slices.Contains(numberOptions, key):
			n, err := strconv.ParseFloat(value, 64)
			if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
				return nil, "", fmt.Errorf("has the option %q: give %s a number", option, key)
			}
			t[key] = n
		default:
			return nil, "", fmt.Errorf("has the unknown option %q: use %s=, rate=Field, or %s", option,
				strings.Join(numberOptions, "=, "), strings.Join(flagOptions, ", "))
		}
	}
	return t, rate, nil
}

func (t tag) has(key string) bool {
	_, ok := t[key]
	return ok
}

// bounds returns the range that the tag gives, if it gives one.
func (t tag) bounds() (low, high float64, ok bool) {
	if t.has("range") {
		return -t["range"], t["range"], true
	}
	return t["min"], t["max"], t.has("max")
}

// apply sets the role and range of a field that holds a plain Go type.
func (t tag) apply(f *Field, typ reflect.Type) error {
	low, high, bounded := t.bounds()
	switch {
	case typ.Kind() == reflect.Bool:
		f.Role, f.Max = Bool, 1
		return nil
	case typ.Kind() != reflect.Float64:
		return applyInt(f, typ, low, high, bounded)
	case t.has("angle"):
		return applyAngle(f, t["bits"])
	case t.has("axis"):
		f.Role, f.perUnit = Float, axisSteps
		return setRange(f, -1, 1)
	case !bounded || t["step"] <= 0:
		return errors.New("has no precision: add a tag such as `net:\"range=100,step=0.01\"`")
	}
	f.Role, f.perUnit = Float, 1/t["step"]
	// Dividing by exactly 100 gives the decimals that an author expects; dividing
	// by the reciprocal of 0.01 need not.
	if whole := math.Round(f.perUnit); math.Abs(whole/f.perUnit-1) < 1e-12 {
		f.perUnit = whole
	}
	return setRange(f, low, high)
}

func applyInt(f *Field, typ reflect.Type, low, high float64, bounded bool) error {
	if !bounded {
		return errors.New("has no range: add a tag such as `net:\"max=100\"`")
	}
	f.Role = Int
	if err := setRange(f, low, high); err != nil {
		return err
	}
	fits := f.Min >= 0 && typ.Kind() >= reflect.Uint && !typ.OverflowUint(uint64(f.Max)) ||
		typ.Kind() < reflect.Uint && !typ.OverflowInt(f.Min) && !typ.OverflowInt(f.Max)
	if !fits {
		return fmt.Errorf("cannot hold %d to %d: narrow the tag or widen the type", f.Min, f.Max)
	}
	return nil
}

func applyAngle(f *Field, bits float64) error {
	if bits < 2 || bits > MaxAngleBits || bits != math.Floor(bits) {
		return fmt.Errorf("needs 2 to %d bits: use a tag such as `net:\"angle,bits=10\"`", MaxAngleBits)
	}
	half := int64(1) << (int(bits) - 1)
	f.Role, f.Min, f.Max, f.perUnit = Angle, -half, half-1, float64(half)/math.Pi
	return nil
}

func setRange(f *Field, low, high float64) error {
	low, high = math.Round(low*f.perUnit), math.Round(high*f.perUnit)
	if low >= high {
		return errors.New("has an empty range: make max at least one step above min")
	}
	if low < -MaxSteps || high > MaxSteps {
		return fmt.Errorf("reaches more than %d steps from zero: narrow the range or coarsen the step", int64(MaxSteps))
	}
	f.Min, f.Max = int64(low), int64(high)
	return nil
}
