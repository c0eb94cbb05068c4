// Package parallel spreads work over every core, and keeps its order.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns the result of f for each item, in the items' order.
func Map[Item, Result any](items []Item, f func(Item) Result) []Result {
	results := make([]Result, len(items))
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
			results[i] = f(items[i])
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return results
}
