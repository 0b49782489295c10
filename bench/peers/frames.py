"""Vectors for FrameNet's test targets: the analyser's one pass, over HTTP, against WORD and MASK on OpenVINO."""

from functools import partial
from typing import Any

import numpy as np

from bench.peers import engines
from bench.peers.common import (
    Setup,
    Vectors,
    from_base64,
    in_turns,
    mean_cosine,
    post_in_parts,
    print_table,
    require_agreement,
    serving_evoke,
)

TARGETS, LAYER, ALPHA = 3000, 11, 0.7


def passes(targets: list[dict[str, Any]]) -> tuple[list[engines.Ids], list[int]]:
    """Returns the WORD and the MASK sequence of each target in turn, and the row to read of each."""
    split = engines.tokenizer()
    encoded = split([target["text"] for target in targets], return_offsets_mapping=True)
    sequences, rows = [], []
    for target, ids, spans in zip(targets, encoded.input_ids, encoded.offset_mapping, strict=True):
        pieces = [i for i, (start, end) in enumerate(spans) if start < target["end"] and end > target["start"]]
        sequences += [ids, [*ids[: pieces[0]], split.mask_token_id, *ids[pieces[-1] + 1 :]]]
        rows += [pieces[0]] * 2
    return sequences, rows


def mixes(engine: engines.Engine, sequences: list[engines.Ids], rows: list[int]) -> Vectors:
    vectors = np.stack(engine.states(sequences, lambda i, states: states[rows[i]].copy()))
    return (1 - ALPHA) * vectors[0::2] + ALPHA * vectors[1::2]


def ask(url: str, kind: str, targets: list[dict[str, Any]]) -> Vectors:
    replies = post_in_parts(f"{url}/v1/vectors", "targets", targets, 500, kind=kind, encoding_format="base64")
    return from_base64([vector for reply in replies for vector in reply["vectors"]])


def race(setup: Setup) -> None:
    # One target a sentence, so that neither side gains by sharing a pass.
    targets = list({row["text"]: row for row in setup.rows("framenet/test.jsonl.gz")}.values())[
        : int(TARGETS * setup.scale)
    ]
    sequences, rows = passes(targets)
    peer = engines.Tuner(setup, partial(engines.openvino_int8, setup, LAYER)).best(sequences[:300])
    with serving_evoke(setup.work) as url:
        require_agreement(
            "OpenVINO", mean_cosine(mixes(peer, sequences[:200], rows), ask(url, "mix", targets[:100])), 0.95
        )
        seconds = in_turns(
            {"evoke": partial(ask, url, "frame", targets), "peer": partial(mixes, peer, sequences, rows)}, setup.turns
        )
    rates = [f"{len(targets) / took:.0f}" for took in seconds.values()]
    print_table(
        "Frame vectors: targets a second",
        ["evoke", "Two passes on OpenVINO int8", "Ratio"],
        [[*rates, f"{seconds['peer'] / seconds['evoke']:.2f}"]],
    )
