package page

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/sametick/sametick/internal/api"
)

const (
	indexFile   = "index.html"
	assetFolder = "assets/"
)

// securityPolicy allows nothing from elsewhere and no inline script or style, so
// that markup in a name could do no harm even if a view let it through. It ends
// with the list of scripts, so that a static site can add one.
const securityPolicy = "default-src 'self'; img-src 'self' data: blob:; " +
	"object-src 'none'; base-uri 'none'; form-action 'none'; script-src 'self' 'wasm-unsafe-eval'"

// servedPolicy adds what only a header can say.
const servedPolicy = securityPolicy + "; frame-ancestors 'none'"

// clusterPolicy lets a page connect anywhere, since its room may move to a server that is yet to start.
const clusterPolicy = servedPolicy + "; connect-src 'self' http: https: ws: wss:"

// strictTypes are those that browsers insist on. The system's own table has them wrong on some machines.
var strictTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".wasm": "application/wasm", ".svg": "image/svg+xml",
}

// gzipped is a file's content as it is kept, and as any browser takes it.
type gzipped []byte

func compress(content []byte) gzipped {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(content) // A buffer takes all that it is given.
	_ = w.Close()
	return packed.Bytes()
}

func (g gzipped) plain() ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(g))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// A site holds the page's files by their paths. They name each other by relative
// addresses alone, so that the site works under any path.
type site map[string]file

type file struct {
	content              gzipped
	contentType, caching string
	brotli               []byte // the same content, or nil
}

// addAsset adds a file to the folder of assets under a name that changes with its
// content, and returns that name.
func (s site) addAsset(name string, content gzipped) string {
	ext := path.Ext(name)
	return s.addHashed(strings.TrimSuffix(name, ext)+"-"+digest(content)+ext, content)
}

func (s site) addHashed(name string, content gzipped) string {
	s[assetFolder+name] = file{content: content, contentType: typeOf(path.Ext(name)), caching: "public, max-age=31536000, immutable"}
	return name
}

// offerBrotli gives an asset a smaller form, for the browsers that take it.
func (s site) offerBrotli(name string, content []byte) {
	f := s[assetFolder+name]
	f.brotli = content
	s[assetFolder+name] = f
}

// addPage adds a file that is never cached, and that names the assets that it needs.
func (s site) addPage(name string, content gzipped) {
	s[name] = file{content: content, contentType: typeOf(".html"), caching: "no-cache"}
}

func typeOf(ext string) string {
	for _, known := range []string{strictTypes[ext], mime.TypeByExtension(ext)} {
		if known != "" {
			return known
		}
	}
	return "application/octet-stream"
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), indexFile)
	f, ok := s[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "the page can only be read: use GET", http.StatusMethodNotAllowed)
		return
	}
	header.Set("Content-Type", f.contentType)
	header.Set("Cache-Control", f.caching)
	header.Set("Content-Security-Policy", servedPolicy)
	// A worker goes by its script's policy, which browsers keep for a year: since before there was a cluster, perhaps.
	if api.IsInCluster(r.Context()) || strings.HasPrefix(name, assetFolder) && path.Ext(name) == ".js" {
		header.Set("Content-Security-Policy", clusterPolicy)
	}
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Vary", "Accept-Encoding")
	// An error in writing means that the browser has gone, and there is nobody to tell.
	send := func(coding string, content []byte) {
		header.Set("Content-Encoding", coding)
		header.Set("Content-Length", strconv.Itoa(len(content)))
		_, _ = w.Write(content)
	}
	if f.brotli != nil && accepts(r, "br") {
		send("br", f.brotli)
	} else if accepts(r, "gzip") {
		send("gzip", f.content)
	} else if plain, err := gzip.NewReader(bytes.NewReader(f.content)); err == nil {
		_, _ = io.Copy(w, plain)
	}
}

func accepts(r *http.Request, wanted string) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, _ := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q=")
		if name == wanted {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}
