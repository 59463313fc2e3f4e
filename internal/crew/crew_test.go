package crew

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestEveryWorkerRunsOnceAndAllAtTheSameTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &Crew{count: 4}
		defer c.Close()
		runs := make([]int, c.Count())
		for range 3 {
			var present sync.WaitGroup
			present.Add(c.Count())
			c.Run(func(worker int) {
				present.Done()
				present.Wait()
				time.Sleep(time.Duration(worker) * time.Second)
				runs[worker]++
			})
		}
		if !slices.Equal(runs, []int{3, 3, 3, 3}) {
			t.Errorf("in three runs the workers ran %v times", runs)
		}
	})
}

func TestCrewThatNeverRunsStartsNothing(t *testing.T) {
	if c := New(); c.Count() != runtime.GOMAXPROCS(0) {
		t.Errorf("%d workers for %d processors", c.Count(), runtime.GOMAXPROCS(0))
	}
	goleak.VerifyNone(t, goleak.IgnoreAnyFunction("testing.(*M).Run"))
}

func TestRunAllocatesNothing(t *testing.T) {
	c := &Crew{count: 4}
	defer c.Close()
	if allocations := testing.AllocsPerRun(200, func() { c.Run(func(int) {}) }); allocations != 0 {
		t.Errorf("%v allocations a run", allocations)
	}
}

func TestPanicReachesTheCallerOnceAllAreDone(t *testing.T) {
	for guilty := range 3 {
		synctest.Test(t, func(t *testing.T) {
			c := &Crew{count: 3}
			defer c.Close()
			finished := make([]bool, c.Count())
			problem := func() (problem any) {
				defer func() { problem = recover() }()
				c.Run(func(worker int) {
					if worker == guilty {
						panic("bad rule")
					}
					time.Sleep(time.Second)
					finished[worker] = true
				})
				return nil
			}()
			finished[guilty] = true
			if text := fmt.Sprint(problem); !strings.HasPrefix(text, "bad rule") || slices.Contains(finished, false) {
				t.Errorf("worker %d panicked: the caller got %q, with these finished: %v", guilty, text, finished)
			} else if guilty > 0 && !strings.Contains(text, "crew_test.go") {
				t.Errorf("the worker's stack is missing from %q", text)
			}
			c.Run(func(int) {}) // The panic is not raised twice.
		})
	}
}
