package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"time"
)

// proxy stands for a Service in Kubernetes. It takes the ready replicas in turn, learns of a change only
// at its next probe, keeps connections open, and never sends a request twice.
type proxy struct {
	address
	backends []*backend
	turn     atomic.Int64
	close    func()
}

type backend struct {
	httputil.ReverseProxy
	ready     atomic.Bool
	forwarded atomic.Int64
}

const probePeriod = time.Second

// startProxy takes replicas that are ready.
func startProxy(ctx context.Context, replicas ...address) *proxy {
	ctx, cancel := context.WithCancel(ctx)
	p := &proxy{}
	for _, replica := range replicas {
		b := &backend{}
		b.Transport = &http.Transport{MaxIdleConnsPerHost: 64}
		b.Rewrite = func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: string(replica)}) }
		b.ready.Store(true)
		p.backends = append(p.backends, b)
		go func() {
			for ; ctx.Err() == nil; pause(ctx, probePeriod) {
				b.ready.Store(replica.probe(ctx, "/readyz") == nil)
			}
		}()
	}
	front := httptest.NewServer(p)
	p.address, p.close = address(front.Listener.Addr().String()), func() {
		cancel()
		front.Close()
	}
	return p
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	first := int(p.turn.Add(1))
	for i := range p.backends {
		if b := p.backends[(first+i)%len(p.backends)]; b.ready.Load() {
			b.forwarded.Add(1)
			b.ServeHTTP(w, r)
			return
		}
	}
	http.Error(w, "no replica is ready", http.StatusServiceUnavailable)
}

// awaitTraffic returns once a replica has had its share of requests for a while.
func (p *proxy) awaitTraffic(ctx context.Context, replica int) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	b := p.backends[replica]
	enough := b.forwarded.Load() + 50
	return await(ctx, probePeriod, func() bool { return b.forwarded.Load() >= enough })
}
