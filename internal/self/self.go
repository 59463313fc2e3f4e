// Package self tells one build of the running program from another.
package self

import (
	"crypto/sha256"
	"io"
	"os"
	"runtime"
	"sync"
)

// Sum returns the SHA-256 of all the program's bytes, which it reads once. Nothing
// less will do, since a game's rules can change with no trace in its schema.
var Sum = sync.OnceValues(func() ([]byte, error) {
	path, err := os.Executable()
	if runtime.GOOS == "linux" {
		path, err = "/proc/self/exe", nil // A deploy may have replaced the file already.
	}
	if err != nil {
		return nil, err
	}
	program, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer program.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, program)
	return hash.Sum(nil), err
})
