package apirecord_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/apirecord"
)

func load(t *testing.T, files map[string]string) *apirecord.Module {
	t.Helper()
	files["go.mod"] = "module example.test/m\n\ngo 1.26\n"
	m, err := apirecord.Load(t.Context(), tree(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const hidden = `package in
type Old struct{ N int }
func (Old) Get() int { return 0 }
type Moved struct{ N int }
func (Moved) Get() int { return 0 }
type Less struct{ N int }
`

var goChanges = []change{
	{"a function is added", "func F() {}", "func F() {}; func G() {}", false},
	{"a function goes", "func F() {}; func G() {}", "func F() {}", true},
	{"parameters are renamed", "func F[T any](a, b T, f func(x byte)) (n int) { return }", "func F[E interface{}](c E, d E, g func(uint8)) int { return 0 }", false},
	{"a parameter's type", "func F(int) {}", "func F(int64) {}", true},
	{"a slice for a variadic", "func F(...int) {}", "func F([]int) {}", true},
	{"a channel's direction", "var C chan int", "var C <-chan int", true},
	{"type parameters swap", "func F[A, B any](A, B) {}", "func F[A, B any](B, A) {}", true},
	{"a constraint narrows", "func F[T ~int | ~uint]() {}", "func F[T int | ~uint]() {}", true},
	{"a type's constraint narrows", "type S[T any] []T", "type S[T comparable] []T", true},
	{"a constant's value", "const C = 1", "const C = 2", true},
	{"a constant's type", "const C = 1.5", "const C float64 = 1.5", true},
	{"a field is added", "type S struct{ A int }", "type S struct{ A, B, c int }", false},
	{"a json tag", "type S struct{ A int `json:\"a\"` }", "type S struct{ A int `json:\"b\"` }", true},
	{"a struct stops being comparable", "type S struct{ A int }", "type S struct{ A int; b []int }", true},
	{"a generic one does", "type S[T any] struct{ A T }", "type S[T any] struct{ A T; b []T }", true},
	{"a field moves into an embedded struct", "type S struct{ A int }", "type S struct{ e }; type e struct{ A int }", true},
	{"a promoted field goes", "type S struct{ *e }; type e struct{ A int; *S }", "type S struct{ *e }; type e struct{ *S }", true},
	{"a promoted method goes", "type S struct{ e }; type e int; func (e) M() {}", "type S struct{ e }; type e int", true},
	{"a method is added", "type S int", "type S int; func (S) M() {}", false},
	{"a method needs a pointer", "type S int; func (S) M() {}", "type S int; func (*S) M() {}", true},
	{"an interface gains a method", "type I interface{ A() }", "type I interface{ A(); B() }", true},
	{"it gains one by embedding", "type I interface{ j }; type j interface{ A() }", "type I interface{ j }; type j interface{ A(); B() }", true},
	{"a sealed one gains a method", "type I interface{ A(); x() }", "type I interface{ A(); B(); x() }", false},
	{"an interface is sealed", "type I interface{ A() }", "type I interface{ A(); x() }", true},
	{"a result that cannot be named loses a method", "func F() s { return 0 }; type s int; func (s) M() {}", "func F() s { return 0 }; type s int", true},
	{"an alias's target moves", "type A = in.Old; func F(in.Old) {}", "type A = in.Moved; func F(A) {}", false},
	{"an alias's target loses a method", "type A = in.Old", "type A = in.Less", true},
}

func TestChangesToGoAreJudged(t *testing.T) {
	files := map[string]string{"internal/in/in.go": hidden}
	for i, c := range goChanges {
		for side, source := range map[string]string{"before": c.before, "after": c.after} {
			if strings.Contains(source, "in.") {
				source = `import "example.test/m/internal/in"; ` + source
			}
			files[fmt.Sprintf("%s%d/p.go", side, i)] = "package p; " + source
		}
	}
	all, leaks, err := load(t, files).Exports()
	if err != nil || len(leaks) > 0 {
		t.Fatal(err, leaks)
	}
	of := func(side string, i int) (lines []string) {
		for _, line := range all {
			if rest, ok := strings.CutPrefix(line, fmt.Sprintf("pkg m/%s%d, ", side, i)); ok {
				lines = append(lines, rest)
			}
		}
		return lines
	}
	for i, c := range goChanges {
		c.judge(t, of("before", i), of("after", i))
	}
}

func TestTypesThatNoUserCanNameAreLeaks(t *testing.T) {
	lines, leaks, err := load(t, map[string]string{
		"internal/in/in.go": hidden,
		"tool/main.go":      "package main; func Exported() {}; func main() {}",
		"m.go": `package m
import "example.test/m/internal/in"
type Named = in.Old
func Fine(in.Old) {}
func Leaks(func() []*in.Less) {}
type S struct{ Field map[int]in.Moved; private in.Less }`,
	}).Exports()
	want := []string{"pkg m, func Leaks(func() []*m/internal/in.Less)", "pkg m, type S struct, Field map[int]m/internal/in.Moved"}
	if err != nil || !slices.Equal(leaks, want) {
		t.Errorf("got %q, %v", leaks, err)
	}
	if slices.ContainsFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "pkg m, ") }) {
		t.Errorf("a package that cannot be imported is among %q", lines)
	}
}

func TestRoutesAndBodiesAreFound(t *testing.T) {
	m := load(t, map[string]string{"quiet/q.go": "package quiet", "server/s.go": `package server
type mux struct{}
func (mux) HandleFunc(string, func()) {}
const play, dropped = "/play", "GET /dropped"
type room struct{ Names []string ` + "`json:\"names,omitempty\"`" + `; seats int }
func routes(m mux, path string) bool {
	_ = map[string]func(){"POST /rooms/{id}/join": nil, "/": nil}
	m.HandleFunc("GET "+play, nil)
	return path == "/healthz"
}`})
	routes, err := m.Routes("s", "server")
	if want := []string{"http s, route /healthz", "http s, route GET /play", "http s, route POST /rooms/{}/join"}; !slices.Equal(routes, want) {
		t.Errorf("got %q, %v", routes, err)
	}
	if bodies, err := m.Bodies("s", "server"); !slices.Equal(bodies, []string{"http s, body room, names string[]"}) {
		t.Errorf("got %q, %v", bodies, err)
	}
	for _, folder := range []string{"quiet", "absent"} {
		if _, err := m.Routes("s", folder); err == nil {
			t.Errorf("%s has no routes, and that passes", folder)
		}
	}
}
