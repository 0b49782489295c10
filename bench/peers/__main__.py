"""Runs evoke beside its peers, in turns and on the same text, after a check that their answers agree.

Run it as `make bench`, on a machine that does nothing else.
"""

import argparse
import importlib
import os
from pathlib import Path

from bench.peers.common import Setup

RACES = ["frames", "parsing", "encoder", "infinity"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora in docs/training.md")
    parser.add_argument("work", type=Path, help="a folder for the peers' converted models, the logs and the plot")
    parser.add_argument("--races", nargs="+", choices=RACES, default=RACES)
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="of every race's input")
    args = parser.parse_args()

    os.environ["CI"] = "true"  # under which OpenVINO and NNCF send no usage statistics
    os.environ["EVOKE_DEVICE"] = "cpu"  # as the peers are
    args.work.mkdir(parents=True, exist_ok=True)
    setup = Setup(args.data, args.work, len(os.sched_getaffinity(0)), args.turns, args.scale)
    for race in args.races:
        importlib.import_module(f"bench.peers.{race}").race(setup)


main()
