// Package payload holds the page that the build command has put inside the running program.
package payload

var carried string

// Set is called by a file that package release adds to the program's main package.
func Set(content string) { carried = content }

// Get returns what the program carries, or "" if it was built by go alone.
func Get() string { return carried }
