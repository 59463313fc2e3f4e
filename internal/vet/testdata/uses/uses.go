package uses

import (
	"context"
	secure "crypto/rand"
	"flag"
	"hash/maphash"
	"maps"
	"math"
	"math/cmplx"
	old "math/rand"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	. "time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

var (
	began = Now()                                  // want "time.Now reads the machine's clock: use w.Time()"
	pace  = flag.Int("pace", 1, os.Getenv("PACE")) // want "flag.Int reads what a browser does not have" "os.Getenv"
	sine  = math.Sin                               // want "math.Sin gives other bits on other processors: write geom.Sin(x)"
)

func clock(w *sametick.World, d Duration) float64 {
	since := Since // want "time.Since"
	_ = since(began)
	Sleep(d)                                                // want "time.Sleep waits by the machine's clock: give the entity a sametick.Timer"
	_ = NewTicker(d)                                        // want "time.NewTicker"
	_, stop := context.WithTimeout(context.Background(), d) // want "context.WithTimeout"
	stop()
	_ = began.After(began.Add(2 * Second))
	return d.Seconds() / w.Time()
}

func chance(w *sametick.World) {
	_ = rand.IntN(3)      // want "rand.IntN gives each machine other numbers: use w.Random()"
	_ = rand.N[int8](3)   // want "rand.N "
	_ = old.Float64()     // want "rand.Float64"
	_ = secure.Reader     // want "rand.Reader"
	_ = maphash.MakeSeed  // want "maphash.MakeSeed"
	_ = new(maphash.Hash) // want "maphash.Hash"
	seeded := rand.New(rand.NewPCG(uint64(w.Tick()), 1))
	_ = seeded.IntN(3)
	_ = seeded.NormFloat64() // want "rand.Rand.NormFloat64 calls math.Exp"
}

type scores map[sametick.Player]int

func order[M ~map[string]int](points scores, seen map[geom.Vec2]bool, generic M) {
	for p, n := range points { // want "range goes through a map in a random order: write for _, p := range slices.Sorted(maps.Keys(points))"
		_, _ = p, n
	}
	for at := range seen { // want "keep the keys in a slice too"
		_ = at
	}
	for _, n := range generic { // want "for _, key := range slices.Sorted(maps.Keys(generic))"
		_ = n
	}
	for range points {
	}
	_ = slices.Collect(maps.Values(points)) // want "maps.Values goes through a map"
	for _, p := range slices.Sorted(maps.Keys(points)) {
		_ = points[p]
	}
	_ = maps.Collect(maps.All(points))
}

func apart(group *sync.WaitGroup, a, b chan int) {
	go clock(nil, 0)    // want "go runs code on another goroutine"
	group.Go(func() {}) // want "sync.WaitGroup.Go runs code on another goroutine"
	select {            // want "select depends on timing"
	case <-a:
	case <-b:
	}
}

func arithmetic(v geom.Vec2) {
	_ = math.Atan2(v.Y, v.X) // want "write geom.Atan2(v.Y, v.X)"
	_ = math.Hypot(v.X, 1)   // want "write geom.Vec2{X: v.X, Y: 1}.Len()"
	_ = math.Pow(v.X-1, 2)   // want "write float64((v.X-1) * (v.X-1))"
	_ = math.Pow(v.X, v.Y)   // want "multiply in a loop"
	_ = math.Log(v.X)        // want "math.Log "
	_ = cmplx.Abs(1i)        // want "cmplx.Abs "
	_ = math.Sqrt(math.Abs(math.Floor(math.Mod(sine(v.X), math.Pi))))
}
