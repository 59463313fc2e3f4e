package api

import (
	"fmt"
	"net/url"
)

// Check takes a URL that is a web address, a path or empty. The page makes it a link, where any other scheme could be a script.
func (l Login) Check() error {
	link, err := url.Parse(l.URL)
	if l.URL == "" || err == nil && ((link.Scheme == "https" || link.Scheme == "http") && link.Host != "" || l.URL[0] == '/') {
		return nil
	}
	return fmt.Errorf("a login cannot be at %q: write https://HOST/PATH, or /PATH if it is on this site", l.URL)
}
