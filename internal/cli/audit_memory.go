package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// ballast is never touched, so it takes no memory. It spaces out the collections of a heap that is usually a few MiB.
var ballast []byte

func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" && ballast == nil {
		debug.SetGCPercent(200)
		limitGarbage(0)
		ballast = make([]byte, 16<<20)
	}
}

// limitGarbage keeps the heap small: of 1 GiB of address space, the runtime leaves it about 256 MiB.
// It runs again after each collection, so that a long report or a large install raises the limit.
func limitGarbage(int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(96<<20, int64(live[0].Value.Uint64())*5/4))
	runtime.AddCleanup(new(*int), limitGarbage, 0)
}
