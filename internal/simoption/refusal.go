package simoption

import "fmt"

// A RangeError is a field of netsim.Network whose value cannot be simulated. With it, a command can name its flag.
type RangeError struct{ Field, message string }

// Refuse returns a [RangeError].
func Refuse(field, format string, args ...any) error {
	return &RangeError{field, fmt.Sprintf(format, args...)}
}

func (e *RangeError) Error() string { return e.message }
