// Command gpu-check compares the CUDA back end with fp32 on the CPU, then times it. It uses random
// weights of BERT-base's shape, so it needs no network and no model. It exits 1 if the answers differ.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/command"
	"github.com/evoke-nlp/evoke/models/bert"
)

func main() {
	device := flag.String("device", string(gpu.CUDA), "the device under test")
	precision := flag.String("precision", string(bert.Auto), "its precision")
	runtimeDir := flag.String("runtime-dir", "", "the folder of ONNX Runtime (default: ../lib/evoke beside this program)")
	python := flag.String("python", "", "a Python with torch and transformers, to time beside evoke: fp16 on CUDA, bf16 on the CPU")
	command.Run("", "-help lists the flags", func([]string) error {
		return run(gpu.Device(*device), bert.Precision(*precision), *runtimeDir, *python)
	})
}

func run(device gpu.Device, precision bert.Precision, runtimeDir, python string) (err error) {
	if err := gpu.Load(runtimeDir); err != nil {
		return err
	}
	if device, err = device.Resolve(); err != nil {
		return err
	}
	if precision, err = precision.Resolve(device); err != nil {
		return err
	}
	fmt.Printf("%s %s, ONNX Runtime %s, random weights of BERT-base's shape\n", device, precision, gpu.Version())

	rng := rand.New(rand.NewPCG(1, 2))
	weights := bert.RandomWeights(bert.BaseShape, rng)
	subject, err := bert.NewEncoder(weights, bert.Options{Device: device, Precision: precision, Sample: randomBatch(rng, 64)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, subject.Close()) }()

	if err := compare(weights, subject, precision, rng); err != nil {
		return err
	}
	if err := compareAnalyser(weights, device, precision, rng); err != nil {
		return err
	}
	return measure(subject, device, python, rng)
}

func randomBatch(rng *rand.Rand, lengths ...int) []*bert.Sequence {
	batch := make([]*bert.Sequence, len(lengths))
	for i, n := range lengths {
		batch[i] = bert.RandomSequence(n, bert.BaseShape.Vocabulary, rng)
	}
	return batch
}
