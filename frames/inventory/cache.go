package inventory

import "sync"

// cache is what takes long to make of one inventory.
type cache struct {
	assigner latest[Assigner]
	atlas    latest[Atlas]
}

type latest[T any] struct {
	mu    sync.Mutex // so that many requests do not all make it
	value *T
}

// renew keeps what next makes of the value so far, which is nil at first.
func (l *latest[T]) renew(next func(earlier *T) (*T, error)) (*T, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	value, err := next(l.value)
	if err == nil {
		l.value = value
	}
	return value, err
}

func (f *Folder) cache(name string) *cache {
	entry, _ := f.caches.LoadOrStore(name, &cache{})
	return entry.(*cache)
}
