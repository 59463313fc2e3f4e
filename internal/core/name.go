package core

import "unicode"

// ViewName spells a Go name as TypeScript would: Pos is pos, ID is id and HPLeft is hpLeft.
func ViewName(name string) string {
	letters := []rune(name)
	for i := 0; i < len(letters) && unicode.IsUpper(letters[i]); i++ {
		startsWord := i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1])
		if startsWord && string(letters[i+1:]) != "s" {
			break
		}
		letters[i] = unicode.ToLower(letters[i])
	}
	return string(letters)
}
