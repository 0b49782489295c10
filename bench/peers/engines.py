"""BERT on the CPU engines that a user could pick. Each gets token ids, sorted by length, with no HTTP in between."""

import itertools
import queue
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import ctranslate2
import nncf
import numpy as np
import openvino
import torch
import transformers
from huggingface_hub import snapshot_download
from numpy.typing import NDArray

from bench.peers.common import MODEL, REVISION, Setup, Vectors, in_turns

Ids = list[int]
Forward = Callable[[list[Ids]], Vectors]  # gives [sequences, longest, width]

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@cache
def tokenizer() -> Any:
    return transformers.AutoTokenizer.from_pretrained(MODEL, revision=REVISION)


@dataclass(frozen=True)
class Engine:
    forward: Forward
    workers: int
    budget: int  # padded tokens in a batch

    def states(self, sequences: Sequence[Ids], read: Callable[[int, Vectors], Vectors]) -> list[Vectors]:
        """Returns what read makes of each sequence's index and hidden states."""

        def run(batch: list[int]) -> list[tuple[int, Vectors]]:
            hidden = self.forward([sequences[i] for i in batch])
            return [(i, read(i, rows[: len(sequences[i])])) for i, rows in zip(batch, hidden, strict=True)]

        with ThreadPoolExecutor(self.workers) as pool:
            found = dict(itertools.chain.from_iterable(pool.map(run, self.batches(sequences))))
        return [found[i] for i in range(len(sequences))]

    def batches(self, sequences: Sequence[Ids]) -> Iterator[list[int]]:
        order = sorted(range(len(sequences)), key=lambda i: -len(sequences[i]))
        while order:
            count = max(self.budget // len(sequences[order[0]]), 1)
            yield order[:count]
            order = order[count:]

    def embed(self, sequences: Sequence[Ids]) -> Vectors:
        return np.stack(self.states(sequences, lambda _, rows: rows.mean(0)))


def pad(batch: list[Ids]) -> dict[str, NDArray[np.int64]]:
    ids = np.array(list(itertools.zip_longest(*batch, fillvalue=0)), np.int64).T.copy()
    return {"input_ids": ids, "attention_mask": (ids != 0).astype(np.int64)}


class Encoder(torch.nn.Module):
    def __init__(self, layers: int) -> None:
        super().__init__()
        self.bert = transformers.AutoModel.from_pretrained(
            MODEL, revision=REVISION, num_hidden_layers=layers, add_pooling_layer=False
        )

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.bert(input_ids, attention_mask).last_hidden_state


def pytorch(layers: int) -> Engine:
    """Is fp32, for reference values."""
    model = Encoder(layers).eval().requires_grad_(False)
    return Engine(lambda batch: model(**{name: torch.from_numpy(x) for name, x in pad(batch).items()}).numpy(), 1, 1024)


def openvino_int8(setup: Setup, layers: int, workers: int) -> Forward:
    path = setup.work / f"openvino-{layers}.xml"
    if not path.exists():
        example = tuple(map(torch.from_numpy, pad([[101, 2057, 2743, 102], [101, 2175, 102]]).values()))
        exported, free = path.with_suffix(".onnx"), {0: "sequences", 1: "longest"}
        torch.onnx.export(Encoder(layers).eval(), example, exported, dynamic_shapes=[free, free], verbose=False)
        model = openvino.convert_model(exported)
        texts = [row["text"] for row in setup.rows("framenet/extra.jsonl.gz")[:128]]
        calibration = nncf.Dataset([pad([ids]) for ids in tokenizer()(texts).input_ids])
        model = nncf.quantize(model, calibration, model_type=nncf.ModelType.TRANSFORMER, subset_size=len(texts))
        openvino.save_model(model, path, compress_to_fp16=False)
    compiled = openvino.compile_model(path, "CPU", {"NUM_STREAMS": workers})
    idle: queue.SimpleQueue[Any] = queue.SimpleQueue()
    for _ in range(workers):
        idle.put(compiled.create_infer_request())

    def forward(batch: list[Ids]) -> Vectors:
        request = idle.get()
        hidden: Vectors = request.infer(pad(batch))[0]
        idle.put(request)
        return hidden

    return forward


def ctranslate2_int8(setup: Setup, workers: int) -> Forward:
    path = setup.work / "ctranslate2"
    if not path.exists():
        source = snapshot_download(
            MODEL, revision=REVISION, allow_patterns=["config.json", "tok*.json", "vocab.txt", "model.safetensors"]
        )
        ctranslate2.converters.TransformersConverter(source).convert(str(path), quantization="int8")
    model = ctranslate2.Encoder(
        str(path), compute_type="int8", inter_threads=workers, intra_threads=setup.cores // workers
    )
    return lambda batch: np.array(model.forward_batch(batch).last_hidden_state)


class Tuner:
    """Finds an engine's fastest settings: one worker on all cores or one a core, and the size of a batch."""

    def __init__(self, setup: Setup, load: Callable[[int], Forward]) -> None:
        forwards = {workers: load(workers) for workers in {1, setup.cores}}
        self.engines = {
            f"{workers} workers, {budget}": Engine(forward, workers, budget)
            for workers, forward in forwards.items()
            for budget in (256, 1024)
        }

    def best(self, sample: Sequence[Ids]) -> Engine:
        trials = {name: partial(engine.embed, sample) for name, engine in self.engines.items()}
        in_turns(trials, 1)  # to warm up
        seconds = in_turns(trials, 1)
        return self.engines[min(seconds, key=seconds.__getitem__)]
