package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// collectAt sets the growth of the heap, in percent, at which garbage is collected. It reports false if the user has set that.
func collectAt(percent int) bool {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return false
	}
	debug.SetGCPercent(percent)
	return true
}

// Little of a lint stays alive, so the default would collect every 4 MB. The limit keeps a huge file from using the slack.
func tuneCollectorForLint() {
	if collectAt(600) {
		debug.SetMemoryLimit(128 << 20)
	}
}

// Most of what a review allocates lasts until it exits.
func tuneCollectorForReview() { collectAt(400) }

// Only a few MiB of an audit stay alive, and one skill is done before the first collection.
var tuneCollectorForAudit = sync.OnceFunc(func() {
	if collectAt(600) {
		limitGarbage(0)
	}
})

// limitGarbage keeps the heap small: of 1 GiB of address space, the runtime leaves it about 256 MiB.
// It runs again after each collection, so that a long report or a large install raises the limit.
func limitGarbage(int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(96<<20, int64(live[0].Value.Uint64())*5/4))
	runtime.AddCleanup(new(*int), limitGarbage, 0)
}
