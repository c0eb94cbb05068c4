package hosttest

import "runtime"

// network is a thread in a network namespace of its own. Sockets and processes made on that thread stay inside it.
type network struct {
	jobs chan func()
}

func newNetwork() (*network, error) {
	n := &network{jobs: make(chan func())}
	go func() {
		// Never unlocked, so that the thread ends with the goroutine and no other code runs in the namespace.
		runtime.LockOSThread()
		for job := range n.jobs {
			job()
		}
	}()
	if err := n.do(isolateThread); err != nil {
		n.close()
		return nil, err
	}
	return n, nil
}

func (n *network) do(job func() error) error {
	done := make(chan error)
	n.jobs <- func() { done <- job() }
	return <-done
}

func (n *network) close() { close(n.jobs) }
