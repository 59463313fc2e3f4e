//go:build vendoring

package page

// No build has this file. It has go mod vendor copy what the page is built from, which nothing else imports.
import (
	_ "github.com/sametick/sametick/internal/lab/program"
	_ "github.com/sametick/sametick/web"
)
