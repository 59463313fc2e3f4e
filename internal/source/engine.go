package source

import (
	"context"
	"reflect"
	"runtime/debug"

	"github.com/sametick/sametick"
)

// EnginePath is the path of the engine's module.
var EnginePath = reflect.TypeFor[sametick.Game]().PkgPath()

// An Engine is the copy of the engine that the running program was built from.
type Engine struct {
	Dir string
	// Version and Sum are empty unless Go downloaded it.
	Version, Sum string
}

// OwnEngine finds the running program's engine.
func OwnEngine(ctx context.Context) (e Engine, err error) {
	own, err := Own(ctx)
	if err != nil {
		return e, err
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == EnginePath && module.Replace == nil && module.Sum != "" {
				e.Version, e.Sum = module.Version, module.Sum
			}
		}
	}
	e.Dir, err = own.PackageDir(ctx, EnginePath)
	return e, err
}
