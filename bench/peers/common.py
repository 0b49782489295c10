"""What the races share: their sentences, evoke's server, and taking turns."""

import base64
import gzip
import json
import random
import socket
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MODEL, REVISION = "google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594"
EVOKE = "bin/evoke"
Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Setup:
    data: Path
    work: Path
    cores: int
    turns: int
    scale: float  # of every race's input

    def rows(self, name: str) -> list[dict[str, Any]]:
        """Returns those of a file under data, in a random order that is the same on every run."""
        with gzip.open(self.data / name) as file:
            rows = [json.loads(line) for line in file]
        random.Random(0).shuffle(rows)
        return rows


@contextmanager
def serving(command: Sequence[str | Path], health: str, log: Path, **options: Any) -> Iterator[str]:
    """Runs a server on a free port, which stands for {port} in its command, and gives its address once it is ready."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, arguments = f"http://127.0.0.1:{port}", [str(part).format(port=port) for part in command]
    with log.open("w") as output, subprocess.Popen(arguments, stdout=output, stderr=output, **options) as server:
        try:
            while not answers(url + health):
                if server.poll() is not None:
                    raise ChildProcessError(f"{command[0]} did not start: see {log}")
                time.sleep(0.05)
            yield url
        finally:
            server.terminate()


def answers(url: str) -> bool:
    try:
        urllib.request.urlopen(url, timeout=60).close()
    except OSError:
        return False
    return True


@contextmanager
def serving_evoke(work: Path, *flags: str) -> Iterator[str]:
    command = [EVOKE, "serve", "--listen=127.0.0.1:{port}", "--drain-delay=0s", *flags]
    with serving(command, "/readyz", work / "evoke.log") as url:
        yield url


def post(url: str, body: Mapping[str, Any]) -> Any:
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as reply:
        return json.load(reply)


def post_in_parts(url: str, field: str, inputs: Sequence[object], size: int, **fields: object) -> list[Any]:
    """Keeps two requests under way, so that the server need not wait for the client."""
    parts = [inputs[start : start + size] for start in range(0, len(inputs), size)]
    with ThreadPoolExecutor(2) as clients:
        return list(clients.map(lambda part: post(url, {field: part, **fields}), parts))


def from_base64(vectors: Sequence[str]) -> Vectors:
    return np.stack([np.frombuffer(base64.b64decode(vector), "<f4") for vector in vectors])


def cosines(got: Vectors, want: Vectors) -> Vectors:
    each: Vectors = (got * want).sum(1) / np.linalg.norm(got, axis=1) / np.linalg.norm(want, axis=1)
    return each


def mean_cosine(got: Vectors, want: Vectors) -> float:
    return float(cosines(got, want).mean())


def require_agreement(name: str, agreement: float, least: float) -> None:
    if not agreement >= least:
        raise SystemExit(f"{name} gives other answers: its agreement is {agreement:.4f}, and {least} is needed")


def in_turns(contenders: Mapping[str, Callable[[], object]], turns: int) -> dict[str, float]:
    """Returns each contender's median seconds."""
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(turns):
        for name, run in contenders.items():
            start = time.perf_counter()
            run()
            seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in seconds.items()}


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|", flush=True)
