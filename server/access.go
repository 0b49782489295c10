package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"
	"golang.org/x/net/publicsuffix"

	"github.com/evoke-nlp/evoke/internal/fault"
)

var (
	crossOrigin  = http.NewCrossOriginProtection()
	errOtherHost = fault.New(fault.Forbidden, "Host", "is not a name of this server; --hosts adds one, as for a proxy")
)

// refuseOtherSites keeps the pages that a user visits away from a server on the user's machine. Browsers already
// hide its replies from them, but would still send their requests, and take a name that a page has pointed at
// loopback for the page's own site.
func (s *Server) refuseOtherSites(c *fiber.Ctx) error {
	host := string(c.Request().Host())
	if origin, site := c.Get(fiber.HeaderOrigin), c.Get("Sec-Fetch-Site"); origin != "" || site != "" {
		if crossOrigin.Check(&http.Request{Method: c.Method(), Host: host, URL: &url.URL{}, Header: http.Header{"Origin": {origin}, "Sec-Fetch-Site": {site}}}) != nil {
			return fault.New(fault.Forbidden, "", "a page of another site cannot use this server")
		}
	}
	if (s.onLoopback || s.APIKey == "") && !s.answersTo(host, s.onLoopback) {
		return errOtherHost
	}
	c.Set(fiber.HeaderXContentTypeOptions, "nosniff")
	c.Set(fiber.HeaderCrossOriginResourcePolicy, "same-origin")
	return c.Next()
}

// answersTo knows the names that no other site can have. Beyond loopback they include those of a private network.
func (s *Server) answersTo(host string, onLoopback bool) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	host = strings.ToLower(strings.TrimSuffix(strings.Trim(host, "[]"), "."))
	_, notAnAddress := netip.ParseAddr(host)
	return notAnAddress == nil || host == "" || host == "localhost" || strings.HasSuffix(host, ".localhost") ||
		slices.ContainsFunc(s.Hosts, func(name string) bool { return strings.EqualFold(name, host) }) ||
		!onLoopback && !isPublicName(host)
}

func isPublicName(host string) bool {
	dot := strings.LastIndex(host, ".")
	if dot < 0 {
		return false
	}
	_, public := publicsuffix.PublicSuffix("any" + host[dot:])
	return public
}

func (s *Server) requireKey(c *fiber.Ctx) error {
	if s.APIKey == "" {
		return c.Next()
	}
	scheme, key, _ := strings.Cut(c.Get(fiber.HeaderAuthorization), " ")
	given, wanted := sha256.Sum256([]byte(key)), sha256.Sum256([]byte(s.APIKey)) // so that not even the length shows in the timing
	if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
		c.Set(fiber.HeaderWWWAuthenticate, "Bearer")
		return fiber.NewError(http.StatusUnauthorized, "send the server's key, as Authorization: Bearer KEY")
	}
	return c.Next()
}

// listenOn adapts the guards to who can reach an address.
func (s *Server) listenOn(address net.Addr) {
	if s.onLoopback = isLoopback(address); !s.onLoopback && s.APIKey == "" {
		s.Inventories.Freeze("the server listens beyond loopback without --api-key")
	}
}

func isLoopback(address net.Addr) bool {
	tcp, ok := address.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}
