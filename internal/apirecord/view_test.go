package apirecord_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/apirecord"
)

var viewChanges = []change{
	{"parameters are renamed", "export function f(a: number, { b }: { b: 1 }, ...c: 2[]) {}", "export function f(x: number, y: { b: 1 }, ...z: 2[]) {}", false},
	{"a parameter is needed", "export function f(a = 1) {}", "export function f(a: number) {}", true},
	{"an inferred result", "export const f = () => 1;", `export const f = () => "1";`, true},
	{"a key of a parameter", "export function f(a: { x: 1, y: 1 }) {}", "export function f(a: { x: 1, z: 1 }) {}", true},
	{"a view may have more", "export interface View { a(): void }", "export interface View { a(): void; b?(): void }", false},
	{"a view must have more", "export interface View { a(): void }", "export interface View { a(): void; b(): void }", true},
	{"the page lends more", "export interface Host { a(): void }", "export interface Host { a(): void; b(): void }", false},
	{"the page lends less", "export interface Host { a: 1; b: { c: 1; d: 1 } }", "export interface Host { a: 1; b: { c: 1 } }", true},
	{"private members change", "export class C { #a = 1; private b = 1; c = 1 }", "export class C { c = 2 }", false},
	{"a class is moved and re-exported", "export class C { m(): void {} }", `export { Moved as C } from "./other.ts";`, false},
	{"a re-export loses a member", `export { Moved as C } from "./other.ts";`, `export { Less as C } from "./other.ts";`, true},
	{"a private alias is renamed", "type A = { x: 1 }; export function f(a: A) {}", "type B = { x: 1 }; export function f(a: B) {}", false},
	{"a private alias changes", "type A = { x: 1 }; export function f(a: A) {}", "type A = { y: 1 }; export function f(a: A) {}", true},
	{"a private base loses a member", "class B { x = 1 } export class C extends B {}", "class B {} export class C extends B {}", true},
}

func TestChangesToTheViewAreJudged(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"other.ts": "export class Moved { m(): void {} } export class Less {}", "all.ts": `export * from "./other.ts";`}
	for i, c := range viewChanges {
		files[fmt.Sprintf("before%d.ts", i)], files[fmt.Sprintf("after%d.ts", i)] = c.before, c.after
		files["all.ts"] += fmt.Sprintf(`import "./before%d.ts"; import "./after%[1]d.ts";`, i)
	}
	view, err := apirecord.Declare(t.Context(), root+"/node_modules/.bin/tsc", root+"/tsconfig.json", filepath.Join(tree(t, files), "all.ts"), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	view.Lent = []string{"Host"}
	of := func(side string, i int) []string {
		lines, err := view.Exports(fmt.Sprint(side, i))
		if err != nil {
			t.Fatal(err)
		}
		return lines
	}
	for i, c := range viewChanges {
		c.judge(t, of("before", i), of("after", i))
	}
	if _, err := view.Exports("all"); err == nil || !strings.Contains(err.Error(), "list its names") {
		t.Errorf("export * gives %v", err)
	}
}
