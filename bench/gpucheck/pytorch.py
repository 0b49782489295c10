"""Times BERT-base with random weights in PyTorch. Takes DEVICE TEXTSxLENGTH..., and prints tokens a second."""

import json
import sys
import time

import torch
from transformers import BertConfig, BertModel


def tokens_a_second(model: torch.nn.Module, device: str, ids: torch.Tensor, seconds: float) -> float:
    """Goes from token ids to mean-pooled vectors, both in host memory, as evoke's side does."""
    start, runs = time.perf_counter(), 0
    while (took := time.perf_counter() - start) < seconds:
        model(ids.to(device)).last_hidden_state.mean(dim=1).float().cpu()
        runs += 1
    return runs * int(ids.numel()) / took


def main(device: str, shapes: list[str]) -> None:
    config = BertConfig()
    model: torch.nn.Module = BertModel(config, add_pooling_layer=False)
    model.to(device, torch.float16 if device == "cuda" else torch.bfloat16).eval()
    rates = []
    for shape in shapes:
        ids = torch.randint(config.vocab_size, [int(n) for n in shape.split("x")])
        tokens_a_second(model, device, ids, 0.25)  # warm-up
        rates.append(tokens_a_second(model, device, ids, 1))
    print(json.dumps(rates))


if __name__ == "__main__":
    with torch.inference_mode():
        main(sys.argv[1], sys.argv[2:])
