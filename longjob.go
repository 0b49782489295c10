package evoke

import "errors"

// Progress follows each step of a long job. A total of 0 is not known. Its calls never overlap.
type Progress func(step string, done, total int64)

func (p Progress) report(step string, done, total int64) {
	if p != nil {
		p(step, done, total)
	}
}

// Output is a file that a long job writes. It appears whole or not at all, and until then the job keeps
// its vectors in Path.partial, from which the same job goes on after an interruption.
type Output struct {
	Path    string
	Replace bool // a file of the same kind that is already there
}

// ErrAbandoned is the cause with which to cancel a long job that will not be run again.
var ErrAbandoned = errors.New("the job was cancelled")
