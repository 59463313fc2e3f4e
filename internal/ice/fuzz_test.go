package ice

import (
	"net/url"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzICE checks that a password stays out of errors and addresses, and that what is read can be written again.
func FuzzICE(f *testing.F) {
	const secret = "s3cr3t"
	for _, address := range []string{"stun:stun.example", "stuns:[::1]:5349", "turn:ada:*@turn.example:3478?transport=udp", "turns:a%3Ab:p%40*@turn.example."} {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, address string) {
		if at := strings.LastIndex(address, "@"); at >= 0 && !strings.Contains(address, secret) {
			if _, err := Parse([]string{address[:at] + ":" + secret + address[at:]}); err != nil && strings.Contains(err.Error(), secret) {
				t.Fatalf("the error gives the password away: %v", err)
			}
		}
		servers, err := Parse([]string{address})
		if err != nil {
			return
		}
		s := servers[0]
		if strings.ContainsAny(s.URLs, "@/ \n") || !utf8.ValidString(s.Username) || !utf8.ValidString(s.Credential) {
			t.Fatalf("%+q would not reach a browser as it is", s)
		}
		written := s.URLs
		if s.Username != "" {
			written = strings.Replace(written, ":", ":"+url.UserPassword(s.Username, s.Credential).String()+"@", 1)
		}
		if again, err := Parse([]string{written}); err != nil || !reflect.DeepEqual(again, servers) {
			t.Fatalf("%+v, written as %q, is %+v: %v", s, written, again, err)
		}
	})
}
