package tokens

// shortMax is the longest piece for which a scan finds the next merge sooner
// than a heap does.
const shortMax = 48

// A merger runs byte-pair encoding: it starts from single bytes, and joins the
// two neighbours that make the token of lowest rank, leftmost first, until no
// two make a token.
type merger struct {
	parts []part // indexed by the offset at which a part starts
	queue mergeHeap
}

type part struct {
	prev, next int32
	rank       uint32 // of this part joined with the next
}

// count returns the number of tokens in a piece, which is not empty.
func (m *merger) count(piece []byte) int {
	switch {
	case len(piece) == 1 || rank(piece) != noRank:
		return 1
	case len(piece) <= shortMax:
		return countShort(piece)
	default:
		return m.countLong(piece)
	}
}

// A merge is a rank and the offset of its left part, ordered as BPE takes them.
type merge uint64

const noMerge = merge(noRank) << 32

func newMerge(rank uint32, at int) merge { return merge(rank)<<32 | merge(at) }
func (m merge) rank() uint32             { return uint32(m >> 32) }
func (m merge) at() int                  { return int(uint32(m)) }

func countShort(piece []byte) int {
	var (
		merges     [shortMax]merge
		prev, next [shortMax + 1]uint8
	)
	size := len(piece)
	for i := range size - 1 {
		merges[i] = newMerge(pairRank(piece[i], piece[i+1]), i)
		next[i], prev[i+1] = uint8(i+1), uint8(i)
	}
	next[size-1] = uint8(size)
	for count := size; ; count-- {
		best := noMerge
		for _, candidate := range merges[:size-1] {
			best = min(best, candidate)
		}
		if best == noMerge {
			return count
		}
		left := best.at()
		right := next[left]
		end := next[right]
		next[left], prev[end] = end, uint8(left)
		merges[left], merges[right] = noMerge, noMerge
		if int(end) < size {
			merges[left] = newMerge(rank(piece[left:next[end]]), left)
		}
		if left > 0 {
			before := int(prev[left])
			merges[before] = newMerge(rank(piece[before:end]), before)
		}
	}
}

func (m *merger) countLong(piece []byte) int {
	size := len(piece)
	if cap(m.parts) <= size {
		m.parts, m.queue = make([]part, size+1), make(mergeHeap, 0, size)
	}
	parts := m.parts[:size+1]
	for i := range parts {
		parts[i] = part{prev: int32(i - 1), next: int32(i + 1), rank: noRank}
	}
	for i := range size - 1 {
		m.offer(i, pairRank(piece[i], piece[i+1]))
	}
	count := size
	for len(m.queue) > 0 {
		best := m.queue.pop()
		left := best.at()
		if parts[left].rank != best.rank() {
			continue // one of its parts has since been joined to another
		}
		count--
		right := parts[left].next
		end := parts[right].next
		parts[left].next, parts[end].prev = end, int32(left)
		parts[left].rank, parts[right].rank = noRank, noRank
		if int(end) < size {
			m.offer(left, rank(piece[left:parts[end].next]))
		}
		if before := int(parts[left].prev); before >= 0 {
			m.offer(before, rank(piece[before:end]))
		}
	}
	return count
}

func (m *merger) offer(at int, rank uint32) {
	m.parts[at].rank = rank
	if rank != noRank {
		m.queue.push(newMerge(rank, at))
	}
}

// A mergeHeap is a binary min-heap. container/heap would allocate on each push.
type mergeHeap []merge

func (h *mergeHeap) push(m merge) {
	*h = append(*h, m)
	heap, i := *h, len(*h)-1
	for ; i > 0 && heap[(i-1)/2] > m; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = m
}

func (h *mergeHeap) pop() merge {
	heap, size := *h, len(*h)-1
	top, last := heap[0], heap[size]
	i := 0
	for child := 1; child < size; child = 2*i + 1 {
		if heap[child+1] < heap[child] {
			child++
		}
		if last <= heap[child] {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], *h = last, heap[:size]
	return top
}
