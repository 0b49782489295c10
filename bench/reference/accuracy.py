"""Compares a served model with PyTorch and sentence-transformers. Run it as `make accuracy TARGETS=FILE`."""

import argparse
import gzip
import json
import random
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from openai import OpenAI

from bench.reference.pytorch import Reference, Target, Vectors, embeddings


@contextmanager
def serve(model: str, precision: str) -> Iterator[OpenAI]:
    command = ["bin/evoke", "serve", "--listen=127.0.0.1:0", f"--model={model}", f"--precision={precision}"]
    command += ["--drain-delay=0s", "--log-requests=false"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(entry["url"] for entry in map(json.loads, server.stderr or ()) if entry["msg"] == "serving")
            yield OpenAI(base_url=f"{url}/v1", api_key="none", timeout=3600)
        finally:
            server.terminate()


def report(name: str, got: Vectors, want: Vectors) -> None:
    cosines = (got * want).sum(1) / np.linalg.norm(got, axis=1) / np.linalg.norm(want, axis=1)
    print(f"{name:16} {cosines.mean():9.6f} {cosines.min():9.6f} {(cosines < 0.985).sum():6} of {len(cosines)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", type=Path)
    parser.add_argument("--model", default="google-bert/bert-base-uncased")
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
