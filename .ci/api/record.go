package main

import (
	"errors"
	"fmt"
	"go/constant"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A recorder writes all that another module can reach as one package with no
// imports. engine.Fight becomes Engine_Fight. A type of an internal package
// keeps a small first letter, so that its own name is no promise.
type recorder struct {
	module   string
	packages map[string]*types.Package
	declared map[string]string // by name
}

func record(dir string) (string, error) {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule}, "./...")
	if err != nil {
		return "", err
	}
	if packages.PrintErrors(loaded) > 0 || len(loaded) == 0 {
		return "", errors.New("the module does not compile")
	}
	r := &recorder{loaded[0].Module.Path, map[string]*types.Package{}, map[string]string{}}
	for _, p := range loaded {
		r.packages[p.PkgPath] = p.Types
	}
	for _, p := range loaded {
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); p.Name != "main" && !isInternal(p.PkgPath) && object.Exported() {
				r.declare(object)
			}
		}
	}
	text := "// The exported names of a release, made by .ci/api -record. Do not edit.\npackage api\n"
	for _, name := range slices.Sorted(maps.Keys(r.declared)) {
		text += r.declared[name]
	}
	formatted, err := format.Source([]byte(text))
	return string(formatted), err
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

var notInNames = regexp.MustCompile(`\W`)

// declare records an object, once, and returns its name in the record.
func (r *recorder) declare(object types.Object) string {
	path := object.Pkg().Path()
	within, isOurs := strings.CutPrefix(path, r.module+"/")
	name := notInNames.ReplaceAllString(within, "_") + "_" + object.Name()
	if !isOurs {
		name = "Imported_" + name
	} else if !isInternal(path) && object.Exported() {
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	if _, known := r.declared[name]; known {
		return name
	}
	r.declared[name] = "" // it may refer to itself
	var text string
	switch t := object.Type(); object := object.(type) {
	case *types.Const:
		value := object.Val().ExactString()
		if object.Val().Kind() == constant.Float {
			value = "1.0 * " + value // it may be a fraction
		}
		if basic, _ := t.(*types.Basic); basic != nil && basic.Info()&types.IsUntyped != 0 {
			text = fmt.Sprintf("const %s = %s\n", name, value)
		} else {
			text = fmt.Sprintf("const %s %s = %s\n", name, r.spell(t), value)
		}
	case *types.Var:
		text = fmt.Sprintf("var %s %s\n", name, r.spell(t))
	case *types.Func:
		text = fmt.Sprintf("func %s%s { panic(0) }\n", name, r.signature(t))
	default:
		text = r.typeDeclaration(name, t, isOurs)
	}
	r.declared[name] = text
	return name
}

var qualified = regexp.MustCompile(`«(.*?)»\.([\pL\d_]+)`)

// spell writes a type, and declares those that it names.
func (r *recorder) spell(t types.Type) string {
	text := types.TypeString(t, func(p *types.Package) string {
		if r.packages[p.Path()] == nil {
			r.packages[p.Path()] = p
		}
		return "«" + p.Path() + "»"
	})
	return qualified.ReplaceAllStringFunc(text, func(match string) string {
		parts := qualified.FindStringSubmatch(match)
		return r.declare(r.packages[parts[1]].Scope().Lookup(parts[2]))
	})
}

func (r *recorder) signature(t types.Type) string { return strings.TrimPrefix(r.spell(t), "func") }

// typeParameters returns them as they are declared and as a receiver lists them.
func (r *recorder) typeParameters(list *types.TypeParamList) (declared, listed string) {
	for p := range list.TypeParams() {
		declared += p.Obj().Name() + " " + r.spell(p.Constraint()) + ","
		listed += p.Obj().Name() + ","
	}
	if listed == "" {
		return "", ""
	}
	return "[" + declared + "]", "[" + listed + "]"
}

func (r *recorder) typeDeclaration(name string, t types.Type, isOurs bool) string {
	if alias, isAlias := t.(*types.Alias); isAlias {
		parameters, _ := r.typeParameters(alias.TypeParams())
		return fmt.Sprintf("type %s%s = %s\n", name, parameters, r.spell(alias.Rhs()))
	}
	parameters, listed := r.typeParameters(t.(*types.Named).TypeParams())
	head := "type " + name + parameters + " "
	_, isBasic := t.Underlying().(*types.Basic)
	iface, isInterface := t.Underlying().(*types.Interface)
	fields, isStruct := t.Underlying().(*types.Struct)
	var text string
	switch {
	case isInterface && !iface.IsMethodSet():
		return head + r.spell(iface) + "\n"
	case isInterface:
		for m := range iface.Methods() {
			if m.Exported() && isOurs {
				text += m.Name() + r.signature(m.Type()) + "\n"
			} else {
				text += m.Name() + "()\n" // enough to say that it is there
			}
		}
		return head + "interface {\n" + text + "}\n"
	case !isOurs && isBasic:
		return head + r.spell(t.Underlying()) + "\n"
	case !isOurs:
		return head + "struct{}\n"
	case isStruct:
		text = head + r.structure(t, fields)
	default:
		text = head + r.spell(t.Underlying()) + "\n"
	}
	onValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if !m.Obj().Exported() {
			continue
		}
		receiver := name + listed
		if onValue.Lookup(nil, m.Obj().Name()) == nil {
			receiver = "*" + receiver
		}
		text += fmt.Sprintf("func (%s) %s%s\n", receiver, m.Obj().Name(), r.signature(m.Type())+" { panic(0) }")
	}
	return text
}

// structure writes the exported fields. Those that come from embedded types go
// in one of its own, since they can be selected but not set in a literal.
func (r *recorder) structure(t types.Type, s *types.Struct) string {
	var own, promoted string
	for _, name := range fieldNames(s, map[*types.Struct]bool{}) {
		object, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if field, isField := object.(*types.Var); isField && len(index) == 1 {
			own += name + " " + r.spell(field.Type()) + "\n"
		} else if isField {
			promoted += name + " " + r.spell(field.Type()) + "\n"
		}
	}
	if !types.Comparable(t) {
		own += "_ func() // not comparable\n"
	}
	if promoted == "" {
		return "struct {\n" + own + "}\n"
	}
	embedded := "promotedIn_" + r.declare(t.(*types.Named).Obj())
	return "struct {\n" + own + "*" + embedded + "\n}\ntype " + embedded + " struct {\n" + promoted + "}\n"
}

// fieldNames lists the exported fields of a struct and of those embedded in it.
func fieldNames(s *types.Struct, seen map[*types.Struct]bool) []string {
	var names []string
	seen[s] = true
	for field := range s.Fields() {
		if field.Exported() {
			names = append(names, field.Name())
		}
		t := field.Type().Underlying()
		if pointer, isPointer := t.(*types.Pointer); isPointer {
			t = pointer.Elem().Underlying()
		}
		if inner, isStruct := t.(*types.Struct); isStruct && field.Embedded() && !seen[inner] {
			names = append(names, fieldNames(inner, seen)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
