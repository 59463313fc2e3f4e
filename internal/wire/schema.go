package wire

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// MaxRowBits bounds the worst coding of one struct, so that it always fits in a
// packet beside the headers.
const MaxRowBits = 6400

// maxParts bounds the numbers, arrays and structs in one struct, unexported ones too, and so how deep they nest.
const maxParts = 1 << 16

// usualCountBits is about what a tick or an id takes, and more than most ranges do.
const usualCountBits = 24

// A Row holds the fields of one struct as whole steps, in schema order.
type Row []int64

// An Audience selects the fields that a reader may see.
type Audience uint8

// The audiences of an entity.
const (
	Everyone Audience = iota
	Owner
	// Confidant is sent the owner's fields alone, to go with what Everyone is sent.
	Confidant
)

// AudienceOf returns the audience of a reader who does or does not own an entity.
func AudienceOf(owns bool) Audience {
	if owns {
		return Owner
	}
	return Everyone
}

// A Schema is the table of a struct's fields. It drives coding, blending,
// checkpoints and the types of a view.
type Schema struct {
	Type   reflect.Type
	Fields []Field
	// WholeBits is about what a whole row takes, and PublicBits the most that a Coder takes for what everyone sees.
	WholeBits, PublicBits int

	slots   []slot // every number in the struct, unexported ones too
	visible [3]fieldSet
}

// A fieldSet lists the indexes of the fields that one audience sees.
type fieldSet struct{ all, smooth, discrete []int }

// Compile examines a struct type. Types in special take the role given there,
// and must each wrap one integer.
func Compile(t reflect.Type, special map[reflect.Type]Role) (*Schema, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("%v is not a struct: wrap it in one", t)
	}
	c := compiler{&Schema{Type: t}, special, map[string]string{}, new(int)}
	if err := c.walk(place{typ: t}); err != nil {
		return nil, err
	}
	if err := c.linkRates(); err != nil {
		return nil, err
	}
	worst := 0
	for i := range c.Fields {
		f := &c.Fields[i]
		most := 2*f.bits() + 8
		worst += most
		c.visible[Owner].add(i, f)
		if f.Owner {
			c.visible[Confidant].add(i, f)
		} else {
			c.visible[Everyone].add(i, f)
			c.WholeBits, c.PublicBits = c.WholeBits+min(f.bits(), usualCountBits), c.PublicBits+most
		}
	}
	if worst > MaxRowBits {
		return nil, fmt.Errorf("its fields can take %d bits and the limit is %d: split it in two", worst, MaxRowBits)
	}
	return c.Schema, nil
}

func (s *fieldSet) add(i int, f *Field) {
	s.all = append(s.all, i)
	if f.Smooth() {
		s.smooth = append(s.smooth, i)
	} else {
		s.discrete = append(s.discrete, i)
	}
}

type compiler struct {
	*Schema
	special map[reflect.Type]Role
	rates   map[string]string // the name of each field's rate, by the field's name
	parts   *int
}

// A place is a value somewhere inside the struct being compiled.
type place struct {
	typ     reflect.Type
	offset  uintptr
	name    string
	path    []string
	tag     tag
	rate    string // the name of the place that is its rate, if one is
	private bool
}

func (p place) inner(typ reflect.Type, offset uintptr, name, part string) place {
	if p.rate != "" {
		p.rate += name[len(p.name):]
	}
	p.typ, p.offset, p.name, p.path = typ, p.offset+offset, name, append(slices.Clone(p.path), part)
	return p
}

func (p place) blame(err error) error { return fmt.Errorf("field %s (%v) %w", p.name, p.typ, err) }

func (c compiler) walk(p place) error {
	_, special := c.special[p.typ]
	switch *c.parts++; {
	case *c.parts > maxParts:
		return fmt.Errorf("it has more parts than the limit of %d: keep what is large in a journal", maxParts)
	case p.typ.Kind() == reflect.Struct && !special:
		return c.walkStruct(p)
	case p.typ.Kind() == reflect.Array:
		item := p.typ.Elem()
		for i := range p.typ.Len() {
			index := strconv.Itoa(i)
			if err := c.walk(p.inner(item, uintptr(i)*item.Size(), p.name+"["+index+"]", index)); err != nil {
				return err
			}
		}
	default:
		if err := c.leaf(p); err != nil {
			return p.blame(err)
		}
	}
	return nil
}

func (c compiler) walkStruct(p place) error {
	for member := range p.typ.Fields() {
		name := member.Name
		if p.name != "" {
			name = p.name + "." + name
		}
		inner := p.inner(member.Type, member.Offset, name, member.Name)
		text, tagged := member.Tag.Lookup("net")
		if !member.IsExported() {
			if tagged {
				return inner.blame(errors.New("is unexported, so it stays on the server: export it or drop its tag"))
			}
			inner.private = true
		}
		tag, rate, err := p.tag.with(text)
		if err != nil {
			return inner.blame(err)
		}
		if inner.tag = tag; rate != "" {
			inner.rate = strings.TrimSuffix(name, member.Name) + rate
		}
		if err := c.walk(inner); err != nil {
			return err
		}
	}
	return nil
}

func (c compiler) leaf(p place) error {
	role, special := c.special[p.typ]
	stored := p.typ
	if stored.Kind() == reflect.Struct {
		stored = stored.Field(0).Type
	}
	s, ok := slotOf(stored, p.offset)
	if !ok {
		return errors.New("cannot be kept in step: use a bool, an integer, a float64, or a struct or array of those")
	}
	c.slots = append(c.slots, s)
	if p.private {
		return nil
	}
	f := Field{
		Name: p.name, Index: len(c.Fields), Path: p.path, perUnit: 1, slot: s,
		Owner: p.tag.has("owner"), Unpredicted: p.tag.has("unpredicted"), Snap: p.tag.has("snap"),
		Expires: p.tag.has("expires"),
	}
	if special {
		f.Role, f.Max = role, MaxExact
	} else if err := p.tag.apply(&f, p.typ); err != nil {
		return err
	}
	if f.Expires && f.Role != Timer {
		return errors.New("cannot expire: put that tag on a Timer")
	}
	c.Fields, c.rates[f.Name] = append(c.Fields, f), p.rate
	return nil
}

// New returns a pointer to a zero struct of the schema's type.
func (s *Schema) New() unsafe.Pointer { return reflect.New(s.Type).UnsafePointer() }

// NewRow returns a row of zeros.
func (s *Schema) NewRow() Row { return make(Row, len(s.Fields)) }
