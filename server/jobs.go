package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"sync"

	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/fault"
)

const (
	maxActiveJobs   = 8 // each holds its request's text
	maxFinishedJobs = 100
)

var errTooManyJobs = overloadError{"jobs", "too many jobs are waiting"}

type jobStatus struct {
	ID        string   `json:"id"`
	Kind      string   `json:"kind"      enum:"build,add,reembed"`
	Inventory string   `json:"inventory"`
	State     string   `json:"state"     enum:"waiting,running,done,failed,cancelled"`
	Step      string   `json:"step,omitzero"   doc:"What it is doing, while it runs."`
	Progress  float64  `json:"progress"        doc:"Of that step, from 0 to 1."`
	Result    string   `json:"result,omitzero" doc:"What an addition did."`
	Error     *problem `json:"error,omitzero"`
}

type job struct {
	jobStatus
	cancel   context.CancelCauseFunc
	finished chan struct{}
}

func (j *job) isActive() bool { return j.State == "waiting" || j.State == "running" }

// jobs run in the background, one at a time. They live only as long as the process.
type jobs struct {
	log     *zap.Logger
	turn    *semaphore.Weighted
	running sync.WaitGroup

	mu      sync.Mutex
	all     []*job // the oldest first
	stopped bool
}

func newJobs(log *zap.Logger) *jobs { return &jobs{log: log, turn: semaphore.NewWeighted(1)} }

// jobFunc may describe its result.
type jobFunc func(context.Context, evoke.Progress) (string, error)

func (js *jobs) start(kind, inventory string, run jobFunc) (started, error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if err := cmp.Or(js.checkConflict(inventory), js.checkRoom()); err != nil {
		return started{}, err
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	j := &job{jobStatus{ID: strings.ToLower(rand.Text()), Kind: kind, Inventory: inventory, State: "waiting"}, cancel, make(chan struct{})}
	if js.all = append(js.all, j); len(js.all) > maxActiveJobs+maxFinishedJobs {
		oldest := slices.IndexFunc(js.all, func(j *job) bool { return !j.isActive() })
		js.all = slices.Delete(js.all, oldest, oldest+1)
	}
	js.running.Go(func() {
		defer close(j.finished)
		defer cancel(nil)
		result, err := js.run(ctx, j, run)
		js.finish(ctx, j, result, err)
	})
	return started{j.jobStatus}, nil
}

func (js *jobs) checkConflict(inventory string) error {
	for _, j := range js.all {
		if j.isActive() && j.Inventory == inventory {
			return fault.New(fault.Conflicting, "", "job %s is at work on inventory %s", j.ID, inventory)
		}
	}
	return nil
}

func (js *jobs) checkRoom() error {
	active := 0
	for _, j := range js.all {
		if j.isActive() {
			active++
		}
	}
	switch {
	case js.stopped:
		return errShuttingDown
	case active >= maxActiveJobs:
		return errTooManyJobs
	}
	return nil
}

// checkIdle refuses an inventory that a job is at work on.
func (js *jobs) checkIdle(inventory string) error {
	js.mu.Lock()
	defer js.mu.Unlock()
	return js.checkConflict(inventory)
}

func (js *jobs) run(ctx context.Context, j *job, run jobFunc) (result string, err error) {
	if err := js.turn.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer js.turn.Release(1)
	defer func() {
		if reason := recover(); reason != nil {
			err = panicked(reason)
		}
	}()
	progress := func(step string, done, total int64) {
		js.mu.Lock()
		defer js.mu.Unlock()
		if j.isActive() {
			j.State, j.Step, j.Progress = "running", step, float64(1000*done/max(total, done, 1))/1000
		}
	}
	progress("embedding", 0, 1)
	return run(ctx, progress)
}

func (js *jobs) finish(ctx context.Context, j *job, result string, err error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	switch j.Step = ""; {
	case err == nil:
		j.State, j.Progress, j.Result = "done", 1, result
	case ctx.Err() != nil:
		j.State = "cancelled"
	default:
		status, p := explain(err)
		if j.State, j.Error = "failed", &p; status >= http.StatusInternalServerError {
			js.log.Error("job failed", zap.String("job", j.ID), redacted(err))
		}
	}
}

// stop interrupts every job. What each has embedded stays on disk, for the same request to go on from.
func (js *jobs) stop() {
	js.mu.Lock()
	defer js.mu.Unlock()
	js.stopped = true
	for _, j := range js.all {
		j.cancel(errShuttingDown)
	}
}

func (js *jobs) list() (all []jobStatus) {
	js.mu.Lock()
	defer js.mu.Unlock()
	for _, j := range js.all {
		all = append(all, j.jobStatus)
	}
	return all
}

func (js *jobs) find(id string) (*job, jobStatus, error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	i := slices.IndexFunc(js.all, func(j *job) bool { return j.ID == id })
	if i < 0 {
		return nil, jobStatus{}, fault.New(fault.Absent, "job", "there is none with this id; a restart forgets them")
	}
	return js.all[i], js.all[i].jobStatus, nil
}
