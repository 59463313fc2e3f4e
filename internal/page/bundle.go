package page

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// An entry holds the names of a bundle's assets. Style is empty if it imports no CSS.
type entry struct {
	Script string `json:"script"`
	Style  string `json:"style"`
}

// assetLoaders lets a view import a file for its address.
var assetLoaders = map[string]api.Loader{
	".svg": api.LoaderFile, ".png": api.LoaderFile, ".jpg": api.LoaderFile, ".webp": api.LoaderFile,
	".woff2": api.LoaderFile, ".glb": api.LoaderFile, ".ogg": api.LoaderFile, ".wav": api.LoaderFile,
}

// bundle adds a TypeScript file and all that it imports to the site. Names in
// constants are replaced by their JSON, and the scripts in prelude run first.
func (b *builder) bundle(ctx context.Context, name, file string, constants map[string]string, prelude []string) (entry, error) {
	b.progress("Bundling " + name)
	libraries := pinned{install: sync.OnceValues(func() (string, error) { return b.packages(ctx) })}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{file}, AbsWorkingDir: filepath.Dir(file), Outdir: "out",
		Bundle: true, Format: api.FormatESModule, Target: api.ES2022,
		// Names are kept so that a view's stack traces can be read.
		MinifyWhitespace: true, MinifySyntax: true,
		Define: constants, Inject: prelude, Loader: assetLoaders,
		// A file's own name may be one that an address cannot hold, or that a file host skips, such as "_sky.png".
		AssetNames:  "[hash]",
		Alias:       map[string]string{"sametick": filepath.Join(b.engine, "web", "sametick.ts")},
		TsconfigRaw: "{}", Plugins: []api.Plugin{{Name: "pinned", Setup: libraries.setup}, {Name: "addresses", Setup: absoluteAddresses}},
	})
	if libraries.err != nil {
		return entry{}, libraries.err
	}
	if len(result.Errors) > 0 {
		return entry{}, fmt.Errorf("cannot bundle %s: %w", name, located(filepath.Dir(file), result.Errors[0]))
	}
	var files entry
	for _, output := range result.OutputFiles {
		switch content := compress(output.Contents); filepath.Ext(output.Path) {
		case ".js":
			files.Script = b.site.addAsset(name+".js", content)
		case ".css":
			files.Style = b.site.addAsset(name+".css", content)
		default:
			b.site.addHashed(filepath.Base(output.Path), content)
		}
	}
	return files, nil
}

// absoluteAddresses makes a script's import of a file give its whole address.
// esbuild gives one relative to the script, which a browser would take to be
// relative to the page. Style sheets need no such help.
func absoluteAddresses(build api.PluginBuild) {
	const namespace = "address"
	build.OnResolve(api.OnResolveOptions{Filter: `\.\w+$`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		_, isAsset := assetLoaders[filepath.Ext(args.Path)]
		inScript := args.Kind == api.ResolveJSImportStatement || args.Kind == api.ResolveJSDynamicImport
		if !isAsset || !inScript || args.Namespace == namespace || args.PluginData == namespace {
			return api.OnResolveResult{}, nil
		}
		found := build.Resolve(args.Path, api.ResolveOptions{ResolveDir: args.ResolveDir, Kind: args.Kind, PluginData: namespace})
		return api.OnResolveResult{Path: found.Path, Namespace: namespace, Errors: found.Errors}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: namespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		script := fmt.Sprintf("import name from %q; export default new URL(name, import.meta.url).href;", args.Path)
		return api.OnLoadResult{Contents: &script, ResolveDir: filepath.Dir(args.Path)}, nil
	})
}

func located(dir string, message api.Message) error {
	at := message.Location
	if at == nil {
		return errors.New(message.Text)
	}
	return fmt.Errorf("%s:%d:%d: %s", filepath.Join(dir, at.File), at.Line, at.Column+1, message.Text)
}

// pinned resolves imports of three.js and uPlot to the versions in the engine's lock
// file. It installs on the first import, so a game without one needs no Node.
type pinned struct {
	install func() (dir string, err error)
	failed  sync.Once
	err     error
}

func (p *pinned) setup(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^(three|uplot)(/|$)`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if args.PluginData == p {
			return api.OnResolveResult{}, nil // This is the call below: leave it to esbuild.
		}
		dir, err := p.install()
		if err != nil {
			p.failed.Do(func() { p.err = err })
			return api.OnResolveResult{}, err
		}
		found := build.Resolve(args.Path, api.ResolveOptions{ResolveDir: dir, Kind: args.Kind, PluginData: p})
		return api.OnResolveResult{Path: found.Path, Errors: found.Errors}, nil
	})
}
