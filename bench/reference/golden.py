"""Rewrites the tiny checkpoints and the golden values under a folder. Run it as `make golden`."""

import base64
import json
import shutil
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from bench.peers.common import Vectors
from bench.reference import tiny
from bench.reference.pytorch import Reference, Target, embeddings

PUBLISHED = ["google-bert/bert-base-uncased", "sentence-transformers/all-MiniLM-L6-v2"]

MARKED = [
    "The ferry |docked| an hour late.",
    "|Whisk| the eggs, then fold in the flour.",
    "After the audit they |overhauled| every ledger, and nobody complained.",
    "Zoë 🙂 told 東京 that she |repainted| the café.",
    "We half-|dragged| the canoe  up the bank",
]


def target(marked: str) -> Target:
    before, verb, after = marked.split("|")
    return {"text": before + verb + after, "start": len(before), "end": len(before + verb)}


def packed(vector: Vectors) -> str:
    return base64.b64encode(vector.astype("<f4").tobytes()).decode()


def golden(model: str, targets: list[Target]) -> dict[str, object]:
    reference = Reference(model)
    last = reference.model.config.num_hidden_layers
    cases = [("word", last - 1), ("mask", last - 1), ("word", 1), ("mask", last)]
    return {
        "targets": targets,
        "vectors": [
            {"kind": kind, "layer": layer, "values": [packed(reference.vector(t, kind, layer)) for t in targets]}
            for kind, layer in cases
        ],
        "embeddings": [packed(v) for v in embeddings(model, [t["text"] for t in targets])],
    }


def cascade(root: Path) -> None:
    folder, pair = root / "tiny-cascade", {"main": "We left", "connective": "since", "subordinate": "it was late"}
    tiny.cascade(folder, root / "tiny-bert")

    def probabilities(stage: Path, first: str) -> list[float]:
        tokens = AutoTokenizer.from_pretrained(stage)(first, pair["main"], return_tensors="pt")
        logits = AutoModelForSequenceClassification.from_pretrained(stage)(**tokens).logits
        return list(logits[0].softmax(0).tolist())

    cause, either, time = probabilities(folder, f"{pair['connective']} {pair['subordinate']}")
    condition, concession = probabilities(folder / "second", pair["subordinate"])
    senses = {"CAUSE": cause, "COND": either * condition, "CONC": either * concession, "TIME": time}
    tiny.write(root / "golden/tiny-cascade.json", pair | {"probabilities": senses})


def main(root: Path) -> None:
    torch.manual_seed(0)
    targets = [target(marked) for marked in MARKED]
    corpus = [json.loads(line)["text"] for line in (root / "targets.jsonl").read_text().splitlines()]
    for name, build in tiny.BUILDERS.items():
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()
        build(root / name, corpus)
    for model in [*PUBLISHED, *(str(root / name) for name in tiny.BUILDERS)]:
        tiny.write(root / "golden" / f"{Path(model).name}.json", golden(model, targets))
    cascade(root)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
