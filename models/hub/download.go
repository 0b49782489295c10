package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// remoteFile is what the hub says of a file.
type remoteFile struct {
	url, commit string
	hash        string // SHA-256 for a large file, git's blob id for a small one
	size        int64
}

var hashPattern = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

func (c Client) request(ctx context.Context, method, url string) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true                              // a handful of requests do not merit idle connections
	request.Header.Set("Accept-Encoding", "identity") // sizes and ranges must count the file's own bytes
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token) // net/http drops it on a redirect to another domain
	}
	return request, nil
}

func (c Client) describe(ctx context.Context, url string) (remoteFile, error) {
	request, err := c.request(ctx, http.MethodHead, url)
	if err != nil {
		return remoteFile{}, err
	}
	// A large file redirects to a store on another host, and it is the redirect that carries the hash.
	client := http.Client{Timeout: c.Patience, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != request.URL.Host || len(via) >= 10 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Do(request)
	if err != nil {
		return remoteFile{}, fmt.Errorf("the hub is out of reach (HF_HUB_OFFLINE=1 uses only the cache): %w", err)
	}
	defer response.Body.Close()
	if err := refusal(response); err != nil {
		return remoteFile{}, err
	}

	header := response.Header
	hash := strings.Trim(strings.TrimPrefix(cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag")), "W/"), `"`)
	size, err := strconv.ParseInt(cmp.Or(header.Get("X-Linked-Size"), header.Get("Content-Length")), 10, 64)
	if err != nil || !hashPattern.MatchString(hash) {
		return remoteFile{}, errors.New("the hub gave no size and checksum")
	}
	return remoteFile{url: url, commit: header.Get("X-Repo-Commit"), hash: hash, size: size}, nil
}

func refusal(response *http.Response) error {
	switch code := response.StatusCode; {
	case code == http.StatusNotFound:
		return fmt.Errorf("not on the hub: %w", fs.ErrNotExist)
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return fmt.Errorf("the hub answered %s: check the name, or set HF_TOKEN for a private model", response.Status)
	case code >= http.StatusBadRequest:
		return fmt.Errorf("the hub answered %s", response.Status)
	}
	return nil
}

// download continues any partial copy, and names it blob once its checksum is right.
func (c Client) download(ctx context.Context, name string, remote remoteFile, blob string) error {
	partial, err := os.OpenFile(blob+".incomplete", os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer partial.Close() // Sync reports a failed write

	have, err := partial.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	for have < remote.size { // a broken connection is tried again for as long as each one gets further
		before := have
		if have, err = c.resume(ctx, name, remote, partial, have); have <= before {
			return cmp.Or(err, io.ErrUnexpectedEOF)
		}
	}

	if err := checkBlob(partial.Name(), remote.hash); errors.Is(err, errChecksum) {
		return errors.Join(errors.New("the download is corrupt and has been removed; try again"), os.Remove(partial.Name()))
	} else if err != nil {
		return err
	}
	if err := partial.Sync(); err != nil {
		return err
	}
	return os.Rename(partial.Name(), blob)
}

// resume appends to partial, which has so many bytes, over one connection, and returns its new size.
func (c Client) resume(ctx context.Context, name string, remote remoteFile, partial *os.File, have int64) (int64, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(c.Patience, func() { cancel(fmt.Errorf("the hub sent nothing for %s", c.Patience)) })
	defer silence.Stop()

	request, err := c.request(ctx, http.MethodGet, remote.url)
	if err != nil {
		return have, err
	}
	if have > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return have, err
	}
	defer response.Body.Close()
	if err := refusal(response); err != nil {
		return have, err
	}
	if response.StatusCode != http.StatusPartialContent { // the server starts over
		if err := partial.Truncate(0); err != nil {
			return have, err
		}
		have = 0
	}

	const step = 256 << 10
	for err == nil && have < remote.size {
		var n int64
		n, err = io.CopyN(partial, response.Body, min(step, remote.size-have))
		have += n
		silence.Reset(c.Patience)
		if c.Progress != nil {
			c.Progress(name, have, remote.size)
		}
	}
	return have, err
}
