package lobby

import (
	"fmt"
	"strings"

	"github.com/sametick/sametick/internal/api"
)

// maxAddress lets a server's address, a ticket and two certificates' hashes share the one packet that says where a room has gone.
const maxAddress = 200

// parseAddress returns Config.PublicURL as it is handed to players: with no slash at its end.
func parseAddress(public string) (string, error) {
	if public == "" {
		return "", nil
	}
	u, ok := api.ParsePublicURL(public)
	if !ok {
		return "", fmt.Errorf("the public URL cannot be %.200q: write it as https://HOST, with a port or a path if it has them", public)
	}
	// Browsers write an origin in this form, and so it can be compared as text.
	u.Host = strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	address := strings.TrimRight(u.String(), "/")
	if len(address) > maxAddress {
		return "", fmt.Errorf("the public URL has %d bytes and the limit is %d: use a shorter one", len(address), maxAddress)
	}
	return address, nil
}
