"""Compares a served model with PyTorch and sentence-transformers. Run it as `make accuracy TARGETS=FILE`."""

import argparse
import gzip
import json
import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from openai import OpenAI

from bench.peers.common import MODEL, Vectors, cosines, serving_evoke
from bench.reference.pytorch import Reference, Target, embeddings


@contextmanager
def serve(model: str, precision: str) -> Iterator[OpenAI]:
    with serving_evoke(Path("build"), f"--model={model}", f"--precision={precision}") as url:
        yield OpenAI(base_url=f"{url}/v1", api_key="none", timeout=3600)


def report(name: str, got: Vectors, want: Vectors) -> None:
    each = cosines(got, want)
    print(f"{name:16} {each.mean():9.6f} {each.min():9.6f} {(each < 0.985).sum():6} of {len(each)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", type=Path)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--sample", type=int, default=2000)
    args = parser.parse_args()

    with (gzip.open if args.targets.suffix == ".gz" else open)(args.targets, "rb") as file:
        rows: list[Target] = [json.loads(line) for line in file]
    rows = random.Random(0).sample(rows, min(args.sample, len(rows)))
    texts = [row["text"] for row in rows]
    reference = Reference(args.model)
    layer = reference.model.config.num_hidden_layers - 1
    wanted = {kind: np.stack([reference.vector(row, kind, layer) for row in rows]) for kind in ("word", "mask")}
    wanted_embeddings = embeddings(args.model, texts)

    print(f"{'cosine':16} {'mean':>9} {'least':>9}  below 0.985")
    for precision in ("fp32", "auto"):
        with serve(args.model, precision) as client:
            name = client.get("/info", cast_to=object)["precision"]
            for kind, want in wanted.items():
                reply = client.post("/vectors", body={"targets": rows, "kind": kind, "layer": layer}, cast_to=object)
                report(f"{name} {kind}", np.array(reply["vectors"], np.float32), want)
            data = client.embeddings.create(model=args.model, input=texts, extra_body={"truncate": True}).data
            report(f"{name} embedding", np.array([d.embedding for d in data], np.float32), wanted_embeddings)


if __name__ == "__main__":
    main()
