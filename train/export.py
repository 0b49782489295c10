"""Writes a finished run's weights for Go to embed, with golden outputs for Go's test."""

import argparse
import base64
import json
import shutil
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor

from train import data
from train.network import SHARPNESS, Analyser


def packed(values: Tensor) -> str:
    return base64.b64encode(values.numpy().astype("<f4").tobytes()).decode()


def golden(analyser: Analyser, example: data.Example) -> dict[str, object]:
    x = analyser(data.tokens([example]))
    arcs = analyser.arcs(x, torch.ones(x.shape[:2], dtype=torch.bool))
    labels = analyser.labels(x, (SHARPNESS * arcs).softmax(-1))
    outputs = {"arcs": arcs.softmax(-1), "labels": labels, "tags": analyser.tags(x)}
    outputs |= {"frames": analyser.frame(x), "senses": analyser.sense(x)}
    return {"input": example} | {name: packed(values[0, 1:]) for name, values in outputs.items()}


def export(work: Path, package: Path) -> None:
    examples = data.Examples(work / "examples.json")
    trained = torch.load(work / "checkpoint.pt", map_location="cpu")["tasks"]
    weights = {name.removeprefix("analyser."): w.half() for name, w in trained.items() if name.startswith("analyser.")}
    classes = {"tags": "\n".join(examples.tags), "labels": "\n".join(examples.labels)}
    save_file(weights, package / "weights/analyser.safetensors", classes)
    shutil.copy(work / "rules.json.gz", package / "weights")

    analyser = Analyser(examples.types, len(examples.tags), len(examples.labels), torch.float32).eval()
    analyser.load_state_dict(weights)
    with torch.no_grad():
        cases = [golden(analyser, example) for example in examples.golden]
    (package / "testdata/golden.json").write_text(json.dumps(cases) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("package", type=Path, help="models/analyser")
    arguments = parser.parse_args()
    export(arguments.work, arguments.package)
