package page

import (
	"context"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

const (
	// labPatience is how long a request waits for the lab to be built, before it gets the page that asks again.
	labPatience = 2 * time.Second
	// labRetry is how long a failed build stands, so that visitors cannot keep a server compiling.
	labRetry = time.Minute
)

// WithLab adds the lab to what [Build] returned. Build is called when someone first asks for the lab,
// and returns what [BuildLab] does. Stop ends any build that is under way, and waits for that.
func WithLab(ctx context.Context, page http.Handler, build func(context.Context) (http.Handler, error), log *slog.Logger) (all http.Handler, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	l := &lateLab{page: page, build: func() (http.Handler, error) {
		built, err := build(ctx)
		if err != nil && ctx.Err() == nil {
			log.Error("the lab could not be built", "cause", err)
		}
		return built, err
	}}
	return l, func() {
		cancel()
		if a := l.current(false); a != nil {
			<-a.done
		}
	}
}

// labless is the lobby's page without its link to the lab.
const labless = "no-lab.html"

// WithoutLab takes the lab's address, and the link to it, from what [Build] returned.
func WithoutLab(page http.Handler) http.Handler {
	s, ok := page.(site)
	if !ok || s[labless].content == nil {
		return page
	}
	s = maps.Clone(s)
	s[indexFile] = s[labless]
	delete(s, labless)
	delete(s, labPath)
	return s
}

type lateLab struct {
	page  http.Handler
	build func() (http.Handler, error)

	mu   sync.Mutex
	last *attempt
}

// An attempt is one build. Its other fields can be read once done is closed.
type attempt struct {
	done   chan struct{}
	site   site
	failed time.Time
}

func (a *attempt) over() bool {
	select {
	case <-a.done:
		return true
	default:
		return false
	}
}

// current returns the latest attempt. With start, it makes one if there is none that stands.
func (l *lateLab) current(start bool) *attempt {
	l.mu.Lock()
	defer l.mu.Unlock()
	if old := l.last; start && (old == nil || old.over() && old.site == nil && time.Since(old.failed) >= labRetry) {
		a := &attempt{done: make(chan struct{})}
		l.last = a
		go func() {
			defer close(a.done)
			if built, err := l.build(); err == nil {
				a.site, _ = built.(site)
			} else {
				a.failed = time.Now()
			}
		}()
	}
	return l.last
}

func (l *lateLab) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch name := strings.TrimPrefix(r.URL.Path, "/"); {
	case name == labPath+"/":
		// The address is relative, like all of the site's, which http.Redirect would undo.
		w.Header().Set("Location", (&url.URL{Path: "../" + labPath, RawQuery: r.URL.RawQuery}).String())
		w.WriteHeader(http.StatusFound)
	case name == labPath && (r.Method == http.MethodGet || r.Method == http.MethodHead):
		l.serveLab(w, r)
	default:
		if a := l.current(false); a != nil && a.over() && a.site[name].content != nil {
			a.site.ServeHTTP(w, r)
		} else {
			l.page.ServeHTTP(w, r)
		}
	}
}

func (l *lateLab) serveLab(w http.ResponseWriter, r *http.Request) {
	a := l.current(true)
	select {
	case <-a.done:
	case <-r.Context().Done():
	case <-time.After(labPatience):
	}
	switch {
	case !a.over():
		w.Header().Set("Refresh", "1")
		l.page.ServeHTTP(w, r)
	case a.site == nil:
		http.Error(w, "The lab could not be built, and the server's log says why. Put that right, and reload in a minute.", http.StatusInternalServerError)
	default:
		a.site.ServeHTTP(w, r)
	}
}
