"""Times the paper's two steps with pyclustering's C core and fastcluster, in turns with evoke's.

Run it as `make clustering`. Both get the same vectors, already in memory.
"""

import argparse
import gzip
import io
import json
import os
import statistics
import subprocess
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path

import fastcluster
import numpy as np
from numpy.typing import NDArray
from pyclustering.cluster.center_initializer import kmeans_plusplus_initializer
from pyclustering.cluster.xmeans import xmeans
from pyclustering.core.wrapper import ccore_library

ALPHA, MOST_UNITS, PAIR_SHARE = 0.7, 4, 390 / 44850
Matrix = NDArray[np.float32]

np.warnings = warnings  # type: ignore[attr-defined]  # pyclustering uses this alias, which NumPy has dropped


def divide(points: Matrix) -> list[list[int]]:
    start = kmeans_plusplus_initializer(points, 1, random_state=0).initialize()
    search = xmeans(points, start, MOST_UNITS, ccore=True, random_state=0)
    clusters: list[list[int]] = search.process().get_clusters()
    return clusters


def join(centres: Matrix) -> list[int]:
    count = len(centres)
    members, pairs = {unit: [unit] for unit in range(count)}, 0
    for step, (a, b, _, _) in enumerate(fastcluster.linkage(centres, "average")):
        left, right = members.pop(int(a)), members.pop(int(b))
        members[count + step], pairs = left + right, pairs + len(left) * len(right)
        if pairs >= PAIR_SHARE * count * (count - 1) / 2:
            break
    frame_of = {unit: frame for frame, units in members.items() for unit in units}
    return [frame_of[unit] for unit in range(count)]


def peer(verbs: list[str], word: Matrix, mask: Matrix) -> tuple[float, list[int]]:
    start = time.perf_counter()
    by_verb = defaultdict(list)
    for target, verb in enumerate(verbs):
        by_verb[verb].append(target)
    units = [[targets[i] for i in part] for targets in by_verb.values() for part in divide(mask[targets])]
    centres = np.stack([(1 - ALPHA) * word[unit].mean(0) + ALPHA * mask[unit].mean(0) for unit in units])
    labels = np.zeros(len(verbs), int)
    for unit, frame in zip(units, join(centres), strict=True):
        labels[unit] = frame
    return time.perf_counter() - start, labels.tolist()


def ours(data: Path, work: Path, cores: int) -> tuple[float, list[int]]:
    variables = os.environ | {"GOMAXPROCS": str(cores)}
    seconds, *labels = subprocess.run(
        ["bin/twostep", data, work], capture_output=True, check=True, env=variables
    ).stdout.split()
    return float(seconds), [int(label) for label in labels]


def b_cubed(found: Sequence[Hashable], gold: Sequence[Hashable]) -> float:
    both, in_found, in_gold = Counter(zip(found, gold, strict=True)), Counter(found), Counter(gold)
    precision = sum(n * n / in_found[f] for (f, _), n in both.items()) / len(gold)
    recall = sum(n * n / in_gold[g] for (_, g), n in both.items()) / len(gold)
    return 200 * precision * recall / (precision + recall)


def vectors(shard: Path, kind: str) -> Matrix:
    content = subprocess.run(["bin/evoke", "vectors", shard, "--kind", kind], capture_output=True, check=True).stdout
    matrix: Matrix = np.load(io.BytesIO(content))
    return matrix


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--turns", type=int, default=3)
    args = parser.parse_args()

    if not ccore_library.workable():
        raise SystemExit("pyclustering lacks its C core, and would fall back to Python without a word")
    cores = len(os.sched_getaffinity(0))
    ours(args.data, args.work, cores)  # which makes the shard if need be
    with gzip.open(args.data / "framenet" / "test.jsonl.gz") as file:
        rows = [json.loads(line) for line in file]
    verbs, gold = [row["lemma"] for row in rows], [row["frame"] for row in rows]
    word, mask = (vectors(args.work / "test.shard", kind) for kind in ("word", "mask"))

    names = ["pyclustering and fastcluster", "evoke on one core", f"evoke on {cores} cores"]
    turns = [
        (peer(verbs, word, mask), ours(args.data, args.work, 1), ours(args.data, args.work, cores))
        for _ in range(args.turns)
    ]
    medians = [statistics.median(seconds for seconds, _ in runs) for runs in zip(*turns, strict=True)]
    print(f"{'':30} {'seconds':>8} {'ratio':>6} {'BcF':>5}")
    for name, median, (_, labels) in zip(names, medians, turns[0], strict=True):
        print(f"{name:30} {median:8.3f} {medians[0] / median:6.1f} {b_cubed(labels, gold):5.1f}")


if __name__ == "__main__":
    main()
