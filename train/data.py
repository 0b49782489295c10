"""Batches of the examples that train/prepare writes."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from train.network import Tokens

Example = dict[str, Any]
MASK = 103
IGNORED = -100


class Examples:
    def __init__(self, path: Path) -> None:
        content = json.loads(path.read_text())
        self.types: int = content["types"]
        self.trees: list[Example] = content["trees"]
        self.frames: list[Example] = content["frames"]
        self.senses: list[Example] = content["senses"]
        self.golden: list[Example] = content["golden"]
        self.tags = frequent([tag for e in self.trees for tag in e["tags"]], 3)
        self.labels = frequent([label for e in self.trees for label in e["labels"]], 3)
        self.frame_names = frequent([e["frame"] for e in self.frames], 1)


def frequent(values: list[str], least: int) -> dict[str, int]:
    return {value: i for i, value in enumerate(sorted(v for v, n in Counter(values).items() if n >= least))}


def padded(rows: Sequence[Sequence[int]], fill: int = 0) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[fill] * (width - len(row))] for row in rows])


def tokens(batch: list[Example]) -> Tokens:
    return Tokens(*(padded([e[field] for e in batch]) for field in ("ids", "types", "first", "last")))


def batches(examples: list[Example], budget: int) -> list[list[Example]]:
    """Examples of like length, up to a budget of padded tokens a batch, in random order."""
    groups: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: len(e["ids"]) * random.uniform(0.95, 1.05)):
        if groups[-1] and (len(groups[-1]) + 1) * len(example["ids"]) > budget:
            groups.append([])
        groups[-1].append(example)
    random.shuffle(groups)
    return groups


def epochs(examples: list[Example], budget: int) -> Iterator[list[Example]]:
    while True:
        yield from batches(examples, budget)


def frame_batches(examples: list[Example], budget: int) -> Iterator[list[Example]]:
    """Draws each lexical unit by the square root of its size, since variety of verbs is what carries over."""
    sizes = Counter((e["lemma"], e["frame"]) for e in examples)
    weights = [sizes[e["lemma"], e["frame"]] ** -0.5 for e in examples]
    while True:
        yield from batches([around_verb(e) for e in random.choices(examples, weights, k=2000)], budget)


def around_verb(example: Example) -> Example:
    """Keeps the nearer context, which is cheaper and varies, and now and then hides the verb."""
    first, last = example["first"][example["word"]], example["last"][example["word"]]
    before, after = max(1, first - random.randint(6, 14)), last + 1 + random.randint(6, 14)
    hidden = random.random() < 0.2

    def cut(values: list[int], stand_in: int) -> list[int]:
        verb = [stand_in] if hidden else values[first : last + 1]
        return [values[0], *values[before:first], *verb, *values[last + 1 : min(after, len(values) - 1)], values[-1]]

    at = first - before + 1
    return {
        "ids": cut(example["ids"], MASK),
        "types": cut(example["types"], example["types"][first]),
        "first": [at],
        "last": [at if hidden else at + last - first],
        "frame": example["frame"],
    }
