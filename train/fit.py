"""Trains the adapter and the heads for a set time, on a GPU if there is one. A stopped run goes on where it was."""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import torch

from train.data import Examples
from train.tasks import Tasks

SHARES = {"trees": 0.51, "frames": 0.41, "senses": 0.08}  # of the steps
PEAK_RATE = 1e-3
SAVE_EVERY = 120  # seconds


def schedule(progress: float) -> float:
    """The share of the peak rate: up for the first twentieth, then straight down to nothing."""
    return min(progress / 0.05, (1 - progress) / 0.95)


def fit(work: Path, minutes: float) -> None:
    if torch.cuda.is_available():
        torch.set_default_device("cuda")
    torch.manual_seed(0)
    tasks = Tasks(Examples(work / "examples.json"), torch.bfloat16)
    optimiser = torch.optim.AdamW(tasks.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    checkpoint, progress, step = work / "checkpoint.pt", 0.0, 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=torch.get_default_device())
        tasks.load_state_dict(state["tasks"])
        optimiser.load_state_dict(state["optimiser"])
        progress, step = state["progress"], state["step"]
    random.seed(step)

    while progress < 1:
        losses: dict[str, list[float]] = defaultdict(list)
        start, before = time.monotonic(), progress
        while progress < 1 and time.monotonic() < start + SAVE_EVERY:
            (task,) = random.choices(list(SHARES), list(SHARES.values()))
            loss = tasks(task)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(tasks.parameters(), 1, error_if_nonfinite=True)
            optimiser.param_groups[0]["lr"] = PEAK_RATE * schedule(progress)
            optimiser.step()
            optimiser.zero_grad()
            losses[task].append(loss.item())
            progress, step = before + (time.monotonic() - start) / (60 * minutes), step + 1

        state = {"tasks": tasks.state_dict(), "optimiser": optimiser.state_dict(), "progress": progress, "step": step}
        torch.save(state, checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        print(f"{progress:4.0%}, step {step}:", *(f"{t} {fmean(v):.3f}" for t, v in sorted(losses.items())), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that train/prepare filled")
    parser.add_argument("--minutes", type=float, required=True)
    arguments = parser.parse_args()
    fit(arguments.work, arguments.minutes)
