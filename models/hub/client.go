// Package hub gets files from a Hugging Face hub. It shares the cache, the locks and the
// environment variables of the Python client, so either finds what the other has fetched.
package hub

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Client says where the hub and the cache are.
type Client struct {
	Endpoint string
	Cache    string
	Token    string
	Offline  bool          // use only the cache
	Patience time.Duration // how long a connection may stay silent

	// Progress, if set, hears how many of a file's bytes have arrived.
	Progress func(file string, done, total int64)
}

// FromEnvironment returns the client that the HF_ variables describe.
func FromEnvironment() Client {
	userHome, _ := os.UserHomeDir() // without one, the cache is under the working directory
	home := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(userHome, ".cache")), "huggingface"))
	savedToken, _ := os.ReadFile(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(home, "token"))) // most users have none
	seconds, _ := strconv.Atoi(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"))
	return Client{
		Endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		Cache:    cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE"), filepath.Join(home, "hub")),
		Token:    strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), string(savedToken))),
		Offline:  slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE"))),
		Patience: time.Duration(max(seconds, 30)) * time.Second,
	}
}
