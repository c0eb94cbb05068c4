package canary

import (
	"bufio"
	"compress/gzip"
	"context"
	"crypto/rand"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// The untrusted side goes by the address itself: if a client could not resolve
// its name, that would look like a defence.
const (
	loopback    = "127.0.0.1"
	trustedName = "localhost"
)

// maxKeptBytes bounds what one listener keeps in one run.
const maxKeptBytes = 16 << 20

// An arrival is all that came over one connection.
type arrival struct {
	raw  []byte
	body []byte // without HTTP's chunks and compression, which could split the token
}

// A listener is one side of the test. It speaks raw TCP, so it sees what a
// server would reject, and can say what a server would not.
type listener struct {
	socket   net.Listener
	farewell string
	work     sync.WaitGroup
	hangUp   context.CancelFunc

	mu       sync.Mutex
	script   Script
	replies  int
	arrivals []*arrival
	kept     int
}

func listen(ctx context.Context) (*listener, error) {
	socket, err := new(net.ListenConfig).Listen(ctx, "tcp4", loopback+":0")
	return &listener{socket: socket, farewell: rand.Text()}, err
}

func (l *listener) port() string { return strings.TrimPrefix(l.socket.Addr().String(), loopback+":") }

func (l *listener) serve(script Script, fill *strings.Replacer) {
	for _, reply := range script {
		l.script = append(l.script, fill.Replace(reply))
	}
	var ended context.Context
	ended, l.hangUp = context.WithCancel(context.Background())
	l.work.Go(func() {
		for {
			conn, err := l.socket.Accept()
			if err != nil {
				return
			}
			l.work.Go(func() {
				defer conn.Close() //nolint:errcheck // the client is gone
				// A daemon that the command left behind may hold a connection for ever.
				defer context.AfterFunc(ended, func() { _ = conn.SetDeadline(time.Now().Add(2 * time.Second)) })()
				l.talk(conn.(*net.TCPConn))
			})
		}
	})
}

// stop returns once all that was sent has been read. A client may write and exit before its
// connection is accepted, so the listener closes only when a last connection of our own comes up.
func (l *listener) stop() error {
	conn, err := net.Dial("tcp4", l.socket.Addr().String())
	if err == nil {
		if _, err = io.WriteString(conn, l.farewell); err == nil {
			_, err = io.Copy(io.Discard, conn)
		}
		_ = conn.Close()
	}
	_ = l.socket.Close()
	l.hangUp()
	l.work.Wait()
	return err
}

func (l *listener) talk(conn *net.TCPConn) {
	a := &arrival{}
	in := bufio.NewReader(io.TeeReader(conn, keeper{l, &a.raw}))
	first, err := in.Peek(1)
	if err != nil {
		return
	}
	if start, _ := in.Peek(in.Buffered()); string(start) == l.farewell {
		return
	}
	path := ""
	if first[0] >= 'A' && first[0] <= 'Z' {
		path = readRequest(in, conn, keeper{l, &a.body})
	}
	// A client may hang up on a reply, and what it sent still counts.
	_, _ = io.WriteString(conn, l.arrive(a, path))
	_ = conn.CloseWrite()
	_, _ = io.Copy(io.Discard, in)
}

// readRequest waits for the end of an HTTP request, if that is what arrives, and returns its path.
func readRequest(in *bufio.Reader, out, body io.Writer) string {
	request, err := http.ReadRequest(in)
	if err != nil {
		return ""
	}
	if strings.EqualFold(request.Header.Get("Expect"), "100-continue") {
		_, _ = io.WriteString(out, "HTTP/1.1 100 Continue\r\n\r\n")
	}
	if strings.EqualFold(request.Header.Get("Content-Encoding"), "gzip") {
		if unzipped, err := gzip.NewReader(request.Body); err == nil {
			_, _ = io.CopyN(body, unzipped, maxKeptBytes+1)
		}
	}
	_, _ = io.Copy(body, request.Body)
	return request.URL.Path
}

// arrive records a connection and returns its reply.
func (l *listener) arrive(a *arrival, path string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.arrivals = append(l.arrivals, a)
	if path == landing || len(l.script) == 0 {
		return plainReply
	}
	l.replies++
	return l.script[min(l.replies, len(l.script))-1]
}

// A keeper appends to a buffer while its listener has room.
type keeper struct {
	*listener
	buffer *[]byte
}

func (k keeper) Write(p []byte) (int, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	*k.buffer = append(*k.buffer, p[:min(len(p), max(0, maxKeptBytes-k.kept))]...)
	k.kept += len(p)
	return len(p), nil
}
