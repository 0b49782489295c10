package evoke

import (
	"errors"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models/bert"
)

func tinyOptions() Options {
	return Options{Model: "testdata/tiny-bert", Device: gpu.CPU, RuntimeDir: testkit.RuntimeDir()}
}

func TestABadBatchFailsAloneAndABadDeviceBreaksTheEngine(t *testing.T) {
	e, err := Open(t.Context(), tinyOptions())
	testkit.Must(t, err)
	testkit.MustFail(t, e.encode(t.Context(), job{}, encoding{layer: 1}, []*bert.Sequence{bert.Whole([]int32{-1})}), "token -1")
	testkit.Must(t, e.Health().Err())

	e.model.Layers++ // so that every run fails, as after a CUDA fault
	_, _, err = e.Embed(t.Context(), []string{"a"}, false)
	if _, callers := errors.AsType[*InputError](err); err == nil || callers || e.Health().Err() == nil {
		t.Errorf("got %v, and the engine's health is %v", err, e.Health().Err())
	}
	if err := e.Close(); !errors.Is(err, ErrBroken) {
		t.Errorf("closing gave %v", err)
	}
}

// Go sets GOMAXPROCS from the container's CPU quota.
func TestWorkersFollowTheQuotaAndNotTheMachine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	e, err := Open(t.Context(), tinyOptions())
	testkit.Must(t, err)
	if testkit.Must(t, e.Close()); e.Info().Workers != 1 {
		t.Errorf("%d workers", e.Info().Workers)
	}
}

func TestABatchTimeoutThatTheLargestBatchWouldOutlastIsRefused(t *testing.T) {
	options := tinyOptions()
	options.BatchTimeout = time.Microsecond
	_, err := Open(t.Context(), options)
	testkit.MustFail(t, err, "--batch-timeout must be at least")
}

func TestTheWarmUpReachesEachLimitOfABatch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limits := deviceLimits(gpu.CUDA, Options{BatchTokens: rapid.IntRange(2048, 1<<16).Draw(t, "batch")})
		longest := rapid.IntRange(16, 1024).Draw(t, "longest")
		lengths, tokens := largestBatch(limits, longest), 0
		for _, length := range lengths {
			tokens += length
		}
		padded := len(lengths) * longest
		if slices.Max(lengths) != longest || tokens > limits.Batch || tokens < limits.Batch-len(lengths) || padded > limits.Padded || padded+longest <= limits.Padded {
			t.Fatalf("%d sequences have %d tokens, and %d with padding", len(lengths), tokens, padded)
		}
	})
}
