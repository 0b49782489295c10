// Package evoke finds the frames that verbs evoke. Its Engine loads the models, joins them to the batching
// queue, and does every job that the server and the command line share.
package evoke

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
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
	"github.com/evoke-nlp/evoke/models/hub"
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

// Info describes a running Engine.
type Info struct {
	Version string `json:"version"`
	Runtime string `json:"onnxruntime"`

	Analyser   string `json:"analyser"`
	SenseModel string `json:"sense_model,omitzero" doc:"Absent where the analyser chooses senses."`

	Model        string `json:"model"             doc:"The encoder, which the fields below describe."`
	Revision     string `json:"revision,omitzero" doc:"Absent for a folder."`
	Architecture string `json:"architecture"`
	Layers       int    `json:"layers"`
	DefaultLayer int    `json:"default_layer"`
	Dimensions   int    `json:"dimensions"        doc:"Of a target's vector."`
	MaxTokens    int    `json:"max_tokens"        doc:"The window around a target."`

	EmbeddingDimensions int `json:"embedding_dimensions"`
	MaxEmbeddingTokens  int `json:"max_embedding_tokens"`

	Device      gpu.Device     `json:"device"`
	Precision   bert.Precision `json:"precision"`
	Workers     int            `json:"workers"`
	BatchTokens int            `json:"batch_tokens"`
	QueueTokens int            `json:"queue_tokens"`

	Methods []string `json:"methods" doc:"Of induction, the default first."`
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
	spare      time.Duration // how long after online work long loops leave a core for more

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

	e := &Engine{maxPoints: frames.MaxPoints}
	e.health, e.breakDown = context.WithCancelCause(context.Background())
	if !options.Lazy {
		e.maxPoints = MaxServedPoints
	}
	e.pairs = semaphore.NewWeighted(int64(e.maxPoints * e.maxPoints))
	if e.lexicon, err = options.lexicon(); err != nil {
		return nil, err
	}
	if e.model, err = options.open(ctx, options.Model, false); err != nil {
		return nil, err
	}
	graph := bert.Options{Device: device, Precision: precision}
	e.encoder = newLazy(func(context.Context) (*bert.Encoder, error) { return e.model.Load(graph) })
	e.reopen = func(ctx context.Context) (*models.Checkpoint, error) { return options.open(ctx, options.Model, false) }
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

	m, limits := e.model, deviceLimits(device, options)
	e.info = Info{
		Version: Version(), Runtime: gpu.Version(),
		Analyser: analyser.Name(), Model: m.Name, Revision: m.Revision, Architecture: m.Architecture,
		Layers: m.Layers, DefaultLayer: e.encoderFacts().DefaultLayer(), Dimensions: m.Width, MaxTokens: m.MaxTokens,
		EmbeddingDimensions: m.Pooling.Width, MaxEmbeddingTokens: m.Pooling.MaxTokens,
		Device: device, Precision: precision, Workers: limits.Workers, BatchTokens: limits.Batch,
		Methods: frames.MethodNames(m.IsDefault()),
	}
	if e.senseModel != nil {
		e.info.SenseModel = filepath.Base(options.SenseModel)
	}
	if err := e.startWorkers(ctx, limits, options); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Fetch puts the encoder and the analyser's base in the cache and checks them, so that Open needs no
// network. Unlike Open, it follows a branch that has moved.
func Fetch(ctx context.Context, options Options) (fetched []models.Source, err error) {
	for _, name := range []string{options.Model, models.DefaultID} {
		model, err := options.open(ctx, name, true)
		if err != nil {
			return nil, err
		}
		fetched = append(fetched, model.Source)
		if err := model.Close(); err != nil || model.IsDefault() {
			return fetched, err
		}
	}
	return fetched, nil
}

func (o Options) open(ctx context.Context, model string, refresh bool) (*models.Checkpoint, error) {
	client := hub.FromEnvironment()
	client.Progress = o.OnDownload
	source, err := models.Locate(ctx, model, client, refresh)
	if err != nil {
		return nil, err
	}
	return models.Open(source)
}

// Info describes the engine.
func (e *Engine) Info() Info { return e.info }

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

// version is set by the Makefile.
var version string

// Version names this build.
func Version() string { return cmp.Or(version, "devel") }
