package hub

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Repair is the advice for a damaged file in the cache. One that is no link to a blob has no checksum to go by.
func Repair(path string) string {
	if _, err := os.Readlink(path); err != nil {
		return "remove it, and it is fetched again"
	}
	return "evoke fetch replaces it"
}

// largeFile is too much to read at every start. Only weights are so large, and their format shows a cut.
const largeFile = 32 << 20

var errChecksum = errors.New("its checksum is wrong")

// checkCached compares a file of a snapshot with the name of the blob that it links to, if it does.
func checkCached(path string, evenIfLarge bool) error {
	info, err := os.Stat(path)
	blob, _ := os.Readlink(path) // a cache that was copied may have plain files
	hash := filepath.Base(blob)
	if err != nil || !hashPattern.MatchString(hash) || info.Size() > largeFile && !evenIfLarge {
		return err
	}
	if err = checkBlob(path, hash); errors.Is(err, errChecksum) {
		return fmt.Errorf("%s is cut off or damaged, since %w; %s", path, err, Repair(path))
	}
	return err
}

// checkBlob takes either kind of a remoteFile's hash.
func checkBlob(path, want string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	hash := sha256.New()
	if len(want) == 2*sha1.Size {
		hash = sha1.New()
		fmt.Fprintf(hash, "blob %d\x00", info.Size())
	}
	if _, err = io.Copy(hash, file); err == nil && hex.EncodeToString(hash.Sum(nil)) != want {
		return errChecksum
	}
	return err
}
