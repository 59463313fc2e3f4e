package apirecord

import (
	"cmp"
	"fmt"
	"go/types"
	"iter"
	"slices"
	"strings"
)

// spell writes a type with nothing that can change harmlessly: no names of parameters, and no aliases.
func (e *exports) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // A byte is a uint8.
	case *types.Named:
		return e.nameOf(t.Obj()) + bracketed(each(t.TypeArgs().Types(), e.spell))
	case *types.TypeParam:
		return fmt.Sprintf("$%d", t.Index())
	case *types.Pointer:
		return "*" + e.spell(t.Elem())
	case *types.Slice:
		return "[]" + e.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), e.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", e.spell(t.Key()), e.spell(t.Elem()))
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + e.spell(t.Elem())
	case *types.Signature:
		return "func" + e.signature(t)
	case *types.Struct:
		return "struct{" + strings.Join(each(t.Fields(), func(f *types.Var) string { return f.Name() + " " + e.spell(f.Type()) }), "; ") + "}"
	case *types.Interface:
		return e.spellInterface(t)
	case *types.Union:
		return strings.Join(each(t.Terms(), func(term *types.Term) string {
			if term.Tilde() {
				return "~" + e.spell(term.Type())
			}
			return e.spell(term.Type())
		}), " | ")
	}
	return t.String()
}

func (e *exports) spellInterface(t *types.Interface) string {
	if t.Empty() {
		return "any"
	}
	members := each(t.Methods(), func(m *types.Func) string { return m.Name() + e.signature(m.Signature()) })
	for embedded := range t.EmbeddedTypes() {
		if inner, ok := embedded.Underlying().(*types.Interface); !ok || !inner.IsMethodSet() {
			members = append(members, e.spell(embedded))
		}
	}
	return "interface{" + strings.Join(members, "; ") + "}"
}

func (e *exports) nameOf(name *types.TypeName) string {
	name = cmp.Or(e.aliases[name], name)
	switch {
	case name.Pkg() == nil:
		return name.Name()
	case name.Pkg() != e.pkg:
		e.leaked = e.leaked || isInternal(name.Pkg().Path())
		return e.short(name.Pkg()) + "." + name.Name()
	case !name.Exported() && !e.met[name]:
		e.met[name], e.unexported = true, append(e.unexported, name)
	}
	return name.Name()
}

func (e *exports) signature(s *types.Signature) string {
	spell := func(v *types.Var) string { return e.spell(v.Type()) }
	params, results := each(s.Params().Variables(), spell), each(s.Results().Variables(), spell)
	if s.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	if len(results) > 1 {
		results = []string{"(" + strings.Join(results, ", ") + ")"}
	}
	return strings.Join(slices.Insert(results, 0, "("+strings.Join(params, ", ")+")"), " ")
}

func (e *exports) typeParameters(list *types.TypeParamList) string {
	return bracketed(each(list.TypeParams(), func(p *types.TypeParam) string { return e.spell(p) + " " + e.spell(p.Constraint()) }))
}

func bracketed(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return "[" + strings.Join(list, ", ") + "]"
}

func each[T any](items iter.Seq[T], spell func(T) string) (list []string) {
	for item := range items {
		list = append(list, spell(item))
	}
	return list
}
