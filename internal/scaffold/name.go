package scaffold

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/mod/module"
)

var word = regexp.MustCompile(`[a-z0-9]+`)

// nameFrom makes a game's name of a folder's. It is also the end of the usual module path.
func nameFrom(folder string) string {
	name := strings.TrimLeft(strings.Join(word.FindAllString(strings.ToLower(folder), -1), "-"), "0123456789-")
	// Go gives these a meaning of their own in a path, and Windows has the likes of "con".
	special := regexp.MustCompile(`^(v\d+|internal|vendor|testdata)$`)
	if name != "" && (special.MatchString(name) || module.CheckImportPath("example.com/"+name) != nil) {
		name += "-game"
	}
	return cmp.Or(name, "game")
}

func titleOf(name string) string {
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "-", " ")
}
