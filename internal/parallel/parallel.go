// Package parallel spreads work over every core, and keeps its order.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns the result of f for each item, in the items' order.
func Map[Item, Result any](items []Item, f func(Item) Result) []Result {
	return MapPerCore(items, func() func(Item) Result { return f })
}

// MapPerCore is Map with a function for each core, which can so keep a buffer without a lock.
func MapPerCore[Item, Result any](items []Item, newWorker func() func(Item) Result) []Result {
	results := make([]Result, len(items))
	var next atomic.Int64
	work := func() {
		f := newWorker()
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
