package apirecord

import (
	"fmt"
	"go/constant"
	"go/types"
	"path"
	"reflect"
	"slices"
	"strings"
)

// Exports returns a line for each thing that the module's importable packages export. It also
// returns those of them that have a type from an internal package, which no user can name.
func (m *Module) Exports() (lines, leaks []string, err error) {
	packages, err := m.public()
	if err != nil {
		return nil, nil, err
	}
	e := &exports{module: m.path, aliases: map[*types.TypeName]*types.TypeName{}, met: map[*types.TypeName]bool{}}
	for _, pkg := range packages {
		for _, obj := range exportedBy(pkg) {
			if named, ok := types.Unalias(obj.Type()).(*types.Named); ok && isAlias(obj) && isHidden(named.Obj()) && e.aliases[named.Obj()] == nil {
				e.aliases[named.Obj()] = obj.(*types.TypeName)
			}
		}
	}
	for _, e.pkg = range packages {
		for _, obj := range exportedBy(e.pkg) {
			e.object(obj)
		}
		for i := 0; i < len(e.unexported); i++ { //nolint:intrange // Describing one can add another.
			e.typeName(e.unexported[i])
		}
		e.unexported = nil
	}
	return sorted(e.lines), sorted(e.leaks), nil
}

type exports struct {
	module       string
	pkg          *types.Package
	aliases      map[*types.TypeName]*types.TypeName // the public name of a hidden type
	met          map[*types.TypeName]bool
	unexported   []*types.TypeName // the package's types that users can have values of, and cannot name
	leaked       bool              // by the line being written
	lines, leaks []string
}

func exportedBy(pkg *types.Package) (list []types.Object) {
	for _, name := range pkg.Scope().Names() {
		if obj := pkg.Scope().Lookup(name); obj.Exported() {
			list = append(list, obj)
		}
	}
	return list
}

func isAlias(obj types.Object) bool {
	name, ok := obj.(*types.TypeName)
	return ok && name.IsAlias()
}

func isHidden(name *types.TypeName) bool {
	return name.Pkg() != nil && (!name.Exported() || isInternal(name.Pkg().Path()))
}

// short returns an import path, less all but the last word of the module's.
func (e *exports) short(pkg *types.Package) string {
	if rest, ours := strings.CutPrefix(pkg.Path()+"/", e.module+"/"); ours {
		return path.Join(path.Base(e.module), rest)
	}
	return pkg.Path()
}

func (e *exports) add(format string, args ...any) {
	line := "pkg " + e.short(e.pkg) + ", " + fmt.Sprintf(format, args...)
	if e.lines = append(e.lines, line); e.leaked {
		e.leaks, e.leaked = append(e.leaks, line), false
	}
}

func (e *exports) object(obj types.Object) {
	switch obj := obj.(type) {
	case *types.Const:
		value := obj.Val().ExactString()
		if obj.Val().Kind() == constant.Float {
			nearest, _ := constant.Float64Val(obj.Val())
			value = fmt.Sprint(nearest)
		}
		e.add("const %s %s = %s", obj.Name(), e.spell(obj.Type()), value)
	case *types.Var:
		e.add("var %s %s", obj.Name(), e.spell(obj.Type()))
	case *types.Func:
		e.add("func %s%s%s", obj.Name(), e.typeParameters(obj.Signature().TypeParams()), e.signature(obj.Signature()))
	case *types.TypeName:
		e.typeName(obj)
	}
}

func (e *exports) typeName(obj *types.TypeName) {
	name, t := obj.Name(), types.Unalias(obj.Type())
	head := name
	if generic, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		head += e.typeParameters(generic.TypeParams())
	}
	if named, ok := t.(*types.Named); obj.IsAlias() && (!ok || e.aliases[named.Obj()] != obj) {
		e.add("type %s = %s", head, e.spell(t))
		return
	}
	switch made := t.Underlying().(type) {
	case *types.Struct:
		e.add("type %s struct", head)
		e.fields(name, t, made, nil)
		if types.Comparable(instanceOf(t)) {
			e.add("type %s struct, comparable", name)
		}
	case *types.Interface:
		if slices.ContainsFunc(slices.Collect(made.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			e.add("type %s interface", head) // Nobody else can implement it, so it can gain methods.
		} else {
			e.add("type %s %s", head, e.spell(made))
		}
	default:
		e.add("type %s %s", head, e.spell(made))
	}
	e.methods(name, t)
}

// instanceOf returns a generic type with int for each parameter, so that it is comparable if any instance is.
func instanceOf(t types.Type) types.Type {
	if named, ok := t.(*types.Named); ok && named.TypeParams().Len() > named.TypeArgs().Len() {
		if instance, err := types.Instantiate(nil, t, slices.Repeat([]types.Type{types.Typ[types.Int]}, named.TypeParams().Len()), false); err == nil {
			return instance
		}
	}
	return t
}

// fields describes a struct's fields, and those that it has by embedding others, which is how within came to be reached.
func (e *exports) fields(name string, outer types.Type, within *types.Struct, around []*types.Struct) {
	for i := range within.NumFields() {
		f := within.Field(i)
		if found, _, _ := types.LookupFieldOrMethod(outer, true, f.Pkg(), f.Name()); f.Exported() && found == f {
			promoted := ""
			if len(around) > 0 { // A composite literal cannot set it.
				promoted = "promoted "
			}
			e.add("type %s struct, %s%s %s", name, promoted, f.Name(), e.spell(f.Type()))
			if tag, ok := reflect.StructTag(within.Tag(i)).Lookup("json"); ok {
				e.add("type %s struct, %s json:%q", name, f.Name(), tag)
			}
		}
		embedded := f.Type()
		if pointer, ok := embedded.(*types.Pointer); ok {
			embedded = pointer.Elem()
		}
		if inner, ok := embedded.Underlying().(*types.Struct); ok && f.Embedded() && !slices.Contains(around, inner) {
			e.fields(name, outer, inner, append(around, within))
		}
	}
}

func (e *exports) methods(name string, t types.Type) {
	byValue, all := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	if types.IsInterface(t) {
		all = byValue
	}
	for selection := range all.Methods() {
		if method := selection.Obj().(*types.Func); method.Exported() {
			receiver := name
			if byValue.Lookup(method.Pkg(), method.Name()) == nil {
				receiver = "*" + name
			}
			e.add("method (%s) %s%s", receiver, method.Name(), e.signature(method.Signature()))
		}
	}
}
