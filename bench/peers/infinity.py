"""/v1/embeddings against Infinity on its fastest engine, as `evoke bench` measures both."""

import json
import os
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from bench.peers.common import EVOKE, MODEL, REVISION, Setup, mean_cosine, post, print_table, serving, serving_evoke

PROGRAMS = Path("build/venv-infinity/bin").resolve()
ENGINES = {
    "PyTorch bf16": ["--engine=torch", "--dtype=bfloat16", "--no-bettertransformer"],
    "CTranslate2 int8": ["--engine=ctranslate2", "--dtype=int8", "--no-bettertransformer"],
    "ONNX Runtime fp32": ["--engine=optimum", "--pooling-method=mean", "--onnx-do-not-prefer-quantized"],
    "ONNX Runtime int8": ["--engine=optimum", "--pooling-method=mean", "--onnx-disable-optimize"],
}
LENGTHS = {"short": ["--max-words=10"], "usual": [], "long": ["--min-words=350", "--max-words=380"]}
LEAST_COSINE = 0.98  # below which an engine gives other answers, and does not count
FIELDS = {"model": "bert", "encoding_format": "base64"}


def exported(setup: Setup) -> Path:
    """Returns a folder with the model in ONNX, both as it is and quantised."""
    folder, run = setup.work / "onnx", partial(subprocess.run, check=True, capture_output=True)
    plain, quantised = folder / "model.onnx", folder / "model_quantized.onnx"
    if not plain.exists():
        run([f"{PROGRAMS}/optimum-cli", "export", "onnx", f"--model={MODEL}", "--task=feature-extraction", folder])
    if not quantised.exists():
        quantise = "import sys, onnxruntime.quantization as q; q.quantize_dynamic(*sys.argv[1:], per_channel=True)"
        run([f"{PROGRAMS}/python", "-c", quantise, plain, quantised])
    return folder


@contextmanager
def serving_infinity(setup: Setup, engine: str) -> Iterator[str]:
    # Infinity finds ONNX files in a local folder only if that is where it runs.
    folder = exported(setup) if "ONNX" in engine else setup.work
    model = ["--model-id=."] if "ONNX" in engine else [f"--model-id={MODEL}", f"--revision={REVISION}"]
    command = [f"{PROGRAMS}/infinity_emb", "v2", *model, "--served-model-name=bert"]
    command += [
        "--device=cpu",
        "--host=127.0.0.1",
        "--port={port}",
        "--url-prefix=/v1",
        "--log-level=warning",
        "--no-model-warmup",
    ]
    variables = os.environ | {"DO_NOT_TRACK": "1", "INFINITY_HOME": str(setup.work.resolve() / "infinity")}
    with serving(
        [*command, *ENGINES[engine]], "/health", setup.work / "infinity.log", env=variables, cwd=folder
    ) as url:
        yield url


def bench(setup: Setup, url: str, *flags: str, seed: int = 0) -> dict[str, Any]:
    command: list[str | Path] = [
        EVOKE,
        "bench",
        f"{url}/v1/embeddings",
        setup.data / "framenet/test.jsonl.gz",
        "--format=json",
    ]
    command += [
        f"--fields={json.dumps(FIELDS)}",
        f"--window={2 * setup.scale}s",
        "--max-windows=3",
        f"--seed={seed}",
        *flags,
    ]
    report: dict[str, Any] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return report


def agreement(setup: Setup, ours: str, theirs: str) -> float:
    body = {"model": "bert", "input": [row["text"] for row in setup.rows("framenet/dev.jsonl.gz")[:32]]}
    got, want = (
        np.array([item["embedding"] for item in post(f"{url}/v1/embeddings", body)["data"]], np.float32)
        for url in (theirs, ours)
    )
    return mean_cosine(got, want)


def fastest_engines(setup: Setup, ours: str) -> tuple[str, str]:
    """Returns the one with the least latency for one client, and the one with the most throughput for eight."""
    found, rows = {}, []
    for engine in ENGINES:
        with serving_infinity(setup, engine) as url:
            cosine = agreement(setup, ours, url)
            one, eight = bench(setup, url, "--clients=1,8", f"--window={setup.scale}s")["measurements"]
        rows.append([engine, f"{cosine:.4f}", f"{one['p50']:.1f}", f"{eight['requests_a_second']:.0f}"])
        if cosine >= LEAST_COSINE:
            found[engine] = one["p50"], eight["requests_a_second"]
    print_table(
        "Infinity's engines",
        ["Engine", "Cosine with evoke", "p50 for one client, ms", "Requests a second for eight"],
        rows,
    )
    return min(found, key=lambda engine: found[engine][0]), max(found, key=lambda engine: found[engine][1])


def lone_client(setup: Setup, urls: list[str]) -> Iterator[list[str]]:
    for name, flags in LENGTHS.items():
        turns = [
            [
                bench(setup, url, "--clients=1", f"--window={setup.scale / 2}s", *flags, seed=turn)["measurements"][0][
                    "p50"
                ]
                for url in urls
            ]
            for turn in range(setup.turns)
        ]
        ours, theirs = (statistics.median(p50s) for p50s in zip(*turns, strict=True))
        yield [f"One {name} text, idle server: p50, ms", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}"]


def race(setup: Setup) -> None:
    with serving_evoke(setup.work) as ours:
        quickest, busiest = fastest_engines(setup, ours)
        with serving_infinity(setup, quickest) as theirs:
            rows = list(lone_client(setup, [ours, theirs]))
        with serving_infinity(setup, busiest) as theirs:
            reports = [
                bench(setup, url, "--search-p99=250ms") | {"name": name}
                for name, url in (("evoke", ours), ("Infinity", theirs))
            ]
    a, b = (float(report["highest_rate"]) for report in reports)
    rows.append(["Highest rate with p99 within 250 ms", f"{a:.0f}", f"{b:.0f}", f"{a / b:.1f}" if b else "none met it"])
    print_table(
        f"/v1/embeddings, against Infinity on {quickest} and on {busiest}", ["", "evoke", "Infinity", "Ratio"], rows
    )
    with (setup.work / "embeddings.svg").open("wb") as plot:
        subprocess.run(["bin/plot"], input=json.dumps(reports).encode(), stdout=plot, check=True)
