"""Reference values: WORD and MASK vectors from PyTorch, and embeddings from sentence-transformers."""

from typing import TypedDict

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModel, AutoTokenizer

from bench.peers.common import Vectors


class Target(TypedDict):
    text: str
    start: int
    end: int


class Reference:
    """One checkpoint in fp32, run a sentence at a time."""

    def __init__(self, model: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(model)
        self.model = AutoModel.from_pretrained(model, dtype=torch.float32).eval()

    def vector(self, target: Target, kind: str, layer: int) -> Vectors:
        encoding = self.tokenizer(target["text"], return_offsets_mapping=True)
        ids = encoding["input_ids"]
        rows = [i for i, (a, b) in enumerate(encoding["offset_mapping"]) if a < target["end"] and b > target["start"]]
        if kind == "mask":
            ids = [*ids[: rows[0]], self.tokenizer.mask_token_id, *ids[rows[-1] + 1 :]]
        with torch.inference_mode():
            states = self.model(torch.tensor([ids]), output_hidden_states=True).hidden_states
        return np.asarray(states[layer][0, rows[0]], dtype=np.float32)


def embeddings(model: str, texts: list[str]) -> Vectors:
    encoder = SentenceTransformer(model, device="cpu", model_kwargs={"dtype": torch.float32})
    return np.asarray(encoder.encode(texts), dtype=np.float32)
