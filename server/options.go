package server

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net"
	"strings"
	"time"

	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"
	"golang.org/x/sys/unix"

	"github.com/evoke-nlp/evoke/frames/inventory"
)

// The limits on a request.
const (
	maxBodyBytes    = 64 << 20
	maxHeaderBytes  = 16 << 10
	maxVectorInputs = 20_000 // bounds the reply, at about 170 MB of floats
	maxInputs       = 200_000
	maxAnalyzeBytes = 4 << 20  // of text, which bounds the reply at about 350 MB with words and vectors
	maxTextsBytes   = 16 << 20 // in any other request, but for a job
)

// The defaults of Options.
const (
	DefaultTimeout       = time.Hour // lets the largest induction finish on a small CPU
	DefaultClientTimeout = 30 * time.Second
	DefaultDrainTimeout  = 25 * time.Second
	DefaultRequestMemory = 1 << 30
	usualConnections     = 4096
)

// Options configure a Server. A limit of 0 is its default.
type Options struct {
	Log         *zap.Logger
	LogRequests bool // besides those that fail through a fault of ours
	Metrics     *Metrics
	Traces      trace.TracerProvider // nil for none
	// MetricsListener, if set, is the only place that has /metrics. It asks for no key.
	MetricsListener net.Listener

	Inventories *inventory.Folder // nil for only the built-in one
	Hosts       []string          // names that the server answers to, besides those that no other site can have
	APIKey      string            // if set, every request but a probe needs it

	Timeout        time.Duration // for a request that sets no shorter one
	ClientTimeout  time.Duration // for a client to send its headers, and to send or take each MiB of a body
	MaxConnections int
	RequestMemory  int // bytes, for all the requests under way

	DrainDelay   time.Duration // for which it serves on, unready, after ErrTerminated
	DrainTimeout time.Duration // for what it has accepted, after that
}

func (o Options) withDefaults() Options {
	o.Inventories = cmp.Or(o.Inventories, &inventory.Folder{})
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.ClientTimeout = cmp.Or(o.ClientTimeout, DefaultClientTimeout)
	o.MaxConnections = cmp.Or(o.MaxConnections, max(min(usualConnections, possibleConnections()), 1))
	o.RequestMemory = cmp.Or(o.RequestMemory, DefaultRequestMemory)
	o.DrainTimeout = cmp.Or(o.DrainTimeout, DefaultDrainTimeout)
	return o
}

// Check holds the limits against each other, and against how much work the engine lets wait.
func (o Options) Check(queueTime time.Duration) error {
	o = o.withDefaults()
	switch {
	case min(o.Timeout, o.ClientTimeout, o.DrainDelay, o.DrainTimeout, queueTime) < 0 || o.MaxConnections < 0:
		return errors.New("no time or limit can be negative")
	case o.Timeout < queueTime:
		return fmt.Errorf("--timeout (%s) is below --queue (%s): admitted requests would run out of time in the queue", o.Timeout, queueTime)
	case o.RequestMemory < 4*maxBodyBytes:
		return fmt.Errorf("--request-memory must be at least %d MiB, which is four bodies of the largest size", 4*maxBodyBytes>>20)
	case o.MaxConnections > possibleConnections():
		return fmt.Errorf("--max-connections is %d, and the limit on open files (ulimit -n) leaves room for %d", o.MaxConnections, max(possibleConnections(), 0))
	case o.APIKey != strings.TrimSpace(o.APIKey):
		return errors.New("--api-key starts or ends with white space, which no header can carry")
	}
	return nil
}

// possibleConnections leaves some open files for models, inventories and metrics.
func possibleConnections() int {
	const otherFiles = 256
	var files unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &files) != nil {
		return usualConnections
	}
	return int(min(files.Cur, math.MaxInt32)) - spareConnections - otherFiles
}
