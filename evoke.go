// Package evoke finds the frames that verbs evoke. Its Engine loads the models, joins them to the batching
// queue, and does every job that the server and the command line share.
package evoke

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/models/bert"
)

type (
	// Target is one verb in a text.
	Target = corpus.Target
	// Document is a text with an id.
	Document = corpus.Document
	// InputError is the error for anything that is the caller's fault.
	InputError = fault.Error
)

var (
	// ErrOverloaded says that none of the work was done, and that it may be taken shortly.
	ErrOverloaded = batching.ErrFull
	// ErrNotFinite stands in for a result that has a NaN or an infinity.
	ErrNotFinite = bert.ErrNotFinite

	errClosed = errors.New("the engine is closed")
)

// The defaults of Options.
const (
	DefaultQueueTime    = 4 * time.Second
	DefaultBatchTimeout = time.Minute
)

// MaxServedPoints is frames.MaxPoints for an engine that is not Lazy, and must keep memory for other work. Their distances take 800 MB.
const MaxServedPoints = 20_000

// Options configure an Engine. The zero value serves the default model on the best device.
type Options struct {
	Model      string // the encoder: a hub id, id@revision or a folder
	Device     gpu.Device
	Precision  bert.Precision
	RuntimeDir string // see gpu.Load

	Lexicon    string // a file of constructions to add to the built-in ones
	SenseModel string // a folder with a classifier of sentence pairs, in place of the analyser's head

	Workers      int           // 0 suits the device
	BatchTokens  int           // 0 suits the device
	QueueTime    time.Duration // how much work may wait, at the speed measured at start
	BatchTimeout time.Duration // after which a batch is stuck, and the engine broken
	// Lazy suits a program with one job to do: each model loads when it is first used, and no work is refused.
	Lazy bool

	OnDownload func(file string, doneBytes, totalBytes int64)
	OnBatch    func(batching.Stats)
}

// Engine is safe for concurrent use.
type Engine struct {
	info       Info
	model      *models.Checkpoint // the encoder's
	encoder    *lazy[*bert.Encoder]
	analyser   *lazy[*analyser.Analyser]
	senseModel *lazy[senseModel] // nil without Options.SenseModel
	lexicon    *clauses.Lexicon
	queue      *batching.Queue[task, item]
	limits     batching.Limits // of the queue

	health    context.Context // ends, with the cause, when the engine breaks
	breakDown context.CancelCauseFunc

	// Other forms of the encoder, which only a baseline and Tune need.
	reopen     func(context.Context) (*models.Checkpoint, error)
	predictor  *lazy[*models.Predictor]
	everyLayer *lazy[*bert.Encoder]

	maxPoints int                 // that one clustering may compare pair by pair
	pairs     *semaphore.Weighted // of points that all clusterings compare at once
}

// Open loads the models, fetching them if need be, warms them up and checks their answers. Beside another encoder
// than the default, the analyser waits for its first use: such a server may never need it.
func Open(ctx context.Context, options Options) (*Engine, error) {
	if options.Workers < 0 || options.BatchTokens < 0 || options.QueueTime < 0 || options.BatchTimeout < 0 {
		return nil, errors.New("workers, batch tokens, queue time and batch timeout cannot be negative")
	}
	if err := gpu.Load(options.RuntimeDir); err != nil {
		return nil, err
	}
	device, err := options.Device.Resolve()
	if err != nil {
		return nil, err
	}
	precision, err := options.Precision.Resolve(device)
	if err != nil {
		return nil, err
	}

	e := &Engine{maxPoints: frames.MaxPoints, limits: deviceLimits(device, options)}
	e.health, e.breakDown = context.WithCancelCause(context.Background())
	if !options.Lazy {
		e.maxPoints = MaxServedPoints
	}
	e.pairs = semaphore.NewWeighted(int64(e.maxPoints * e.maxPoints))
	if e.lexicon, err = options.lexicon(); err != nil {
		return nil, err
	}
	e.reopen = func(ctx context.Context) (*models.Checkpoint, error) { return options.open(ctx, options.Model, false) }
	if e.model, err = e.reopen(ctx); err != nil {
		return nil, err
	}
	graph := bert.Options{Device: device, Precision: precision}
	e.encoder = newLazy(func(context.Context) (*bert.Encoder, error) { return e.model.Load(graph) })
	e.predictor = fromCheckpoint(e.reopen, (*models.Checkpoint).LoadPredictor, graph)
	e.everyLayer = fromCheckpoint(e.reopen, (*models.Checkpoint).Load, bert.Options{Device: device, Precision: precision, EveryLayer: true})
	e.analyser = newLazy(func(ctx context.Context) (*analyser.Analyser, error) {
		base, err := options.open(ctx, models.DefaultID, false)
		if err != nil {
			return nil, err
		}
		return analyser.Load(base, device, precision)
	})
	if options.SenseModel != "" {
		e.senseModel = newLazy(func(ctx context.Context) (senseModel, error) { return options.loadSenseModel(ctx, device, precision) })
	}

	e.fillInfo(options, device, precision)
	if err := e.startWorkers(ctx, options); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Close fails the work that waits, lets the batches under way finish, and frees the models.
// A broken engine frees nothing, since a stuck batch may still be using them, and returns why it broke.
func (e *Engine) Close() (err error) {
	if err := e.stopWorkers(); err != nil {
		return err
	}
	if e.senseModel != nil {
		err = e.senseModel.close()
	}
	return errors.Join(err, e.encoder.close(), e.analyser.close(), e.predictor.close(), e.everyLayer.close(), e.model.Close())
}
