package server_test

import (
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestPagesOfOtherSitesAreRefused(t *testing.T) {
	h := start(t, evoke.Options{})
	const route = "POST /v1/inventories/absent/undo"
	h.expect(t, route, "", 403, "another site", "Origin", "https://example.com")
	h.expect(t, route, "", 403, "another site", "Sec-Fetch-Site", "same-site")
	h.expect(t, route, "", 404, "none is called", "Origin", h.url, "Sec-Fetch-Site", "same-origin")
	h.expect(t, "GET /v1/inventories", "", 403, "Host: is not", "Host", "rebound.example.com:8080")
	for _, host := range []string{"localhost:8080", "[::1]:8080", "proxy.example.com"} {
		h.expect(t, "GET /v1/inventories", "", 200, "framenet", "Host", host)
	}
}

func TestWithoutAKeyNoPublicNameCanBePointedAtTheServer(t *testing.T) {
	h := startExposed(t, evoke.Options{}, net.IPv4zero, "")
	for _, host := range []string{"rebound.example.com", "Rebound.Example.COM.:8080", "a.github.io", "a.co.ck"} {
		h.expect(t, "GET /v1/inventories", "", 403, "Host: is not", "Host", host)
	}
	for _, host := range []string{"10.0.0.7:8080", "evoke", "evoke.default", "evoke.ml.svc", "evoke.ml.svc.cluster.local", "proxy.example.com"} {
		h.expect(t, "GET /v1/inventories", "", 200, "framenet", "Host", host)
	}
}

func TestAKeyGuardsAllButTheProbes(t *testing.T) {
	h := startExposed(t, evoke.Options{}, net.IPv4zero, "secret")
	for _, route := range []string{"GET /v1/info", "GET /metrics", "POST /v1/inventories", "GET /healthz/../v1/info"} {
		for _, header := range []string{"", "Bearer", "Bearer secre", "Basic secret"} {
			h.expect(t, route, "", 401, `"code":"unauthorized"`, "Authorization", header)
		}
	}
	h.expect(t, "GET /readyz", "", 200, "ok")
	h.expect(t, "GET /v1/inventories", "", 200, `],"read_only":false}`, "Authorization", "bearer secret", "Host", "evoke.example.com")
}

func TestBeyondLoopbackWithoutAKeyInventoriesAreReadOnly(t *testing.T) {
	h := startExposed(t, evoke.Options{}, net.IPv4zero, "")
	path := filepath.Join(h.inventories, "a.evoke")
	testkit.Must(t, inventory.Use(inventory.BuiltIn, func(inv *inventory.Inventory) error { return inv.Strip(path, false) }))
	h.expect(t, "GET /v1/inventories/a/frames/1", "", 200, "Self_motion")
	for route, body := range map[string]string{"POST /v1/inventories": buildLabelled, "POST /v1/inventories/a/delete": `{"frames":[1]}`, "DELETE /v1/inventories/a": ""} {
		h.expect(t, route, body, 403, "without --api-key")
	}
	_, err := os.Stat(path)
	testkit.Must(t, err)
}
