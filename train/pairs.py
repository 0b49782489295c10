"""Fine-tunes BERT on sentence pairs in the regimes of Yamamoto, Matsumoto and Watanabe (2021), and has evoke score
each fold. A stopped run goes on with the first fold that has no scores. The last model of each regime is kept."""

import argparse
import json
import random
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import torch
from huggingface_hub import hf_hub_download
from transformers import BertForSequenceClassification

from train.data import Example, padded
from train.fit import schedule
from train.network import BASE, REVISION, SENSES

FOUR = SENSES[:4]
PEAK_RATE, GOLD_BATCH, SILVER_BATCH = 4e-5, 16, 64


def batches(examples: list[Example], form: str, size: int) -> list[list[Example]]:
    """Examples of like length, in random order."""
    ranked = sorted(examples, key=lambda e: len(e[form]["ids"]) * random.uniform(0.85, 1.15))
    groups = [ranked[i : i + size] for i in range(0, len(ranked), size)]
    return random.sample(groups, len(groups))


@dataclass
class Trainer:
    work: Path
    epochs: int
    silver: list[Example]
    pretraining_rows: int

    def fit(
        self,
        examples: list[Example],
        folder: Path,
        labels: list[str] = FOUR,
        start: Path | None = None,
        connective: bool = False,
        batch_size: int = GOLD_BATCH,
    ) -> None:
        """A label such as COND|CONC stands for both senses. Examples of no label are left out."""
        torch.manual_seed(0)
        random.seed(0)
        model = BertForSequenceClassification.from_pretrained(
            start or BASE, revision=REVISION, id2label=dict(enumerate(labels)), num_labels=len(labels)
        ).train()
        model.config.keeps_connective = connective
        classes = {sense: i for i, label in enumerate(labels) for sense in label.split("|")}
        form, usable = "with_connective" if connective else "plain", [e for e in examples if e["sense"] in classes]
        steps = [batch for _ in range(self.epochs) for batch in batches(usable, form, batch_size)]
        optimiser = torch.optim.Adam(model.parameters(), fused=True)
        for step, batch in enumerate(steps):
            ids, types = (padded([e[form][field] for e in batch]) for field in ("ids", "types"))
            gold = torch.tensor([classes[e["sense"]] for e in batch])
            with torch.autocast(ids.device.type, torch.bfloat16):
                model(ids, attention_mask=ids > 0, token_type_ids=types, labels=gold).loss.backward()
            optimiser.param_groups[0]["lr"] = PEAK_RATE * schedule((step + 0.5) / len(steps))
            optimiser.step()
            optimiser.zero_grad()
        model.save_pretrained(folder)
        shutil.copyfile(hf_hub_download(BASE, "tokenizer.json", revision=REVISION), folder / "tokenizer.json")

    def silver_alone(self, _gold: list[Example], folder: Path) -> None:
        if not (folder / "tokenizer.json").exists():
            self.fit(self.silver[: self.pretraining_rows], folder, batch_size=SILVER_BATCH)

    def silver_first(self, gold: list[Example], folder: Path, connective: bool = False) -> None:
        self.silver_alone(gold, self.work / "silver")
        self.fit(gold, folder, start=self.work / "silver", connective=connective)

    def mixed(self, gold: list[Example], folder: Path, ratio: int) -> None:
        self.fit(gold + self.silver[: ratio * len(gold)], folder)

    def cascade(self, gold: list[Example], folder: Path) -> None:
        self.fit(gold, folder, ["CAUSE", "COND|CONC", "TIME"])
        self.fit(gold, folder / "second", ["COND", "CONC"])

    def regimes(self) -> dict[str, Callable[[list[Example], Path], None]]:
        return {
            "gold": self.fit,
            "gold+s": partial(self.fit, connective=True),
            "silver": self.silver_alone,
            "ft": self.silver_first,
            "ft+s": partial(self.silver_first, connective=True),
            "cascade": self.cascade,
            **{f"mix{ratio}": partial(self.mixed, ratio=ratio) for ratio in range(1, 6)},
        }


def cross_validate(trainer: Trainer, folds: list[list[Example]], regime: str, count: int, evoke: Path) -> str:
    """Returns a row of the table: the means over the first so many folds."""
    work, reports = trainer.work, []
    for fold in range(count):
        report = work / f"{regime}-{fold}.txt"
        if not report.exists():
            gold = [example for other, examples in enumerate(folds) if other != fold for example in examples]
            trainer.regimes()[regime](gold, work / regime)
            score = [evoke, "eval", "senses", "--free", "--sense-model", work / regime, work / f"fold-{fold}.jsonl"]
            report.write_bytes(subprocess.check_output(list(map(str, score))))
        reports.append(report.read_text())
    means = {
        row: fmean(map(float, re.findall(rf"^{row} .* (\S+)$", "".join(reports), re.MULTILINE)))
        for row in [*FOUR, "macro", "micro"]
    }
    return f"{regime:8} {count} folds, F1: " + "  ".join(f"{row} {mean:.1f}" for row, mean in means.items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that train/prepare-pairs filled")
    parser.add_argument("regimes", nargs="+", help="gold, gold+s, silver, ft, ft+s, cascade, mix1 ... mix5")
    parser.add_argument("--folds", type=int, default=5, choices=range(1, 6))
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--silver", type=int, default=32_000, help="rows for the regimes silver, ft and ft+s")
    parser.add_argument("--evoke", type=Path, default=Path("bin/evoke"))
    arguments = parser.parse_args()
    if torch.cuda.is_available():
        torch.set_default_device("cuda")
    content = json.loads((arguments.work / "pairs.json").read_text())
    random.Random(0).shuffle(content["silver"])
    trainer = Trainer(arguments.work, arguments.epochs, content["silver"], arguments.silver)
    for name in arguments.regimes:
        print(cross_validate(trainer, content["folds"], name, arguments.folds, arguments.evoke), flush=True)
