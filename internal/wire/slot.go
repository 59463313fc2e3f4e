package wire

import (
	"reflect"
	"unsafe"
)

// A slot is the place of one number or bool inside a struct. Slots are found
// once by reflection, and are how the engine reads and writes without it.
type slot struct {
	offset uintptr
	kind   reflect.Kind
}

// load returns the slot's value: a float's bits, or an integer widened by its sign.
func (s slot) load(base unsafe.Pointer) int64 {
	p := unsafe.Add(base, s.offset)
	switch s.kind {
	case reflect.Bool, reflect.Uint8:
		return int64(*(*uint8)(p))
	case reflect.Int8:
		return int64(*(*int8)(p))
	case reflect.Uint16:
		return int64(*(*uint16)(p))
	case reflect.Int16:
		return int64(*(*int16)(p))
	case reflect.Uint32:
		return int64(*(*uint32)(p))
	case reflect.Int32:
		return int64(*(*int32)(p))
	default:
		return *(*int64)(p)
	}
}

func (s slot) store(base unsafe.Pointer, v int64) {
	p := unsafe.Add(base, s.offset)
	switch s.kind {
	case reflect.Bool:
		*(*bool)(p) = v != 0
	case reflect.Uint8, reflect.Int8:
		*(*int8)(p) = int8(v)
	case reflect.Uint16, reflect.Int16:
		*(*int16)(p) = int16(v)
	case reflect.Uint32, reflect.Int32:
		*(*int32)(p) = int32(v)
	default:
		*(*int64)(p) = v
	}
}

func (s slot) float(base unsafe.Pointer) *float64 {
	return (*float64)(unsafe.Add(base, s.offset))
}

// slotOf returns the slot for a value of type t, if t is a number or a bool.
func slotOf(t reflect.Type, offset uintptr) (slot, bool) {
	s := slot{offset, t.Kind()}
	switch {
	case s.kind == reflect.Int && t.Size() == 4:
		s.kind = reflect.Int32
	case s.kind == reflect.Uint && t.Size() == 4:
		s.kind = reflect.Uint32
	}
	return s, s.kind >= reflect.Bool && s.kind <= reflect.Uint64 || s.kind == reflect.Float64
}
