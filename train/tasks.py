"""The three losses."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from train import data
from train.data import IGNORED, Example, Examples
from train.network import HEAD_WIDTH, SENSES, Analyser

BATCH_TOKENS = 900


class Tasks(nn.Module):
    """The analyser, with what only training needs."""

    def __init__(self, examples: Examples, dtype: torch.dtype) -> None:
        super().__init__()
        self.examples = examples
        self.analyser = Analyser(examples.types, len(examples.tags), len(examples.labels), dtype)
        self.centres = nn.Parameter(0.02 * torch.randn(len(examples.frame_names), HEAD_WIDTH))
        upos = [tag.split()[0] for tag in examples.tags]
        self.same_upos = nn.Buffer(torch.tensor([[a == b for a in upos] for b in upos]), persistent=False)
        self.batches: dict[str, Iterator[list[Example]]] = {
            "trees": data.epochs(examples.trees, BATCH_TOKENS),
            "frames": data.frame_batches(examples.frames, BATCH_TOKENS),
            "senses": data.epochs(examples.senses, BATCH_TOKENS * 2 // 3),
        }

    def forward(self, task: str) -> Tensor:
        return {"trees": self.trees, "frames": self.frames, "senses": self.senses}[task](next(self.batches[task]))

    def trees(self, batch: list[Example]) -> Tensor:
        def gold(field: str, classes: dict[str, int]) -> Tensor:
            return data.padded([[IGNORED, *(classes.get(v, IGNORED) for v in e[field])] for e in batch], IGNORED)

        tokens = data.tokens(batch)
        # Hiding a few pieces teaches the parser to cope with words that it does not know.
        tokens.ids = tokens.ids.masked_fill((torch.rand(tokens.ids.shape) < 0.03) & (tokens.types > 0), data.MASK)
        x = self.analyser(tokens)
        heads = data.padded([[IGNORED, *e["heads"]] for e in batch], IGNORED)
        real = data.padded([[1] * len(e["first"]) for e in batch]) > 0
        labels = self.analyser.labels(x, F.one_hot(heads.clamp(min=0), heads.shape[1]).float())

        gold_tags = gold("tags", self.examples.tags)
        tags, gold_tags = self.analyser.tags(x)[gold_tags >= 0].log_softmax(-1), gold_tags[gold_tags >= 0]
        upos = tags.masked_fill(~self.same_upos[gold_tags], -torch.inf).logsumexp(-1)
        return (
            F.cross_entropy(self.analyser.arcs(x, real).flatten(0, 1), heads.flatten())
            + F.cross_entropy(labels.flatten(0, 1), gold("labels", self.examples.labels).flatten())
            + 0.5 * (F.nll_loss(tags, gold_tags) - upos.mean())
        )

    def frames(self, batch: list[Example]) -> Tensor:
        vectors = F.normalize(self.analyser.frame(self.analyser(data.tokens(batch))[:, 0]))
        gold = torch.tensor([self.examples.frame_names[e["frame"]] for e in batch])
        return F.cross_entropy(10 * vectors @ F.normalize(self.centres).T, gold)

    def senses(self, batch: list[Example]) -> Tensor:
        x = self.analyser(data.tokens(batch))
        parts = torch.zeros(len(batch), 3, x.shape[1])
        for i, example in enumerate(batch):
            for j, words in enumerate(example["parts"]):
                parts[i, j, words] = 1 / len(words)
        gold = torch.tensor([SENSES.index(e["sense"]) for e in batch])
        return F.cross_entropy(self.analyser.senses(x, parts), gold, label_smoothing=0.05)
