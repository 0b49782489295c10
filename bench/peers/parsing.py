"""Raw text to trees, frames and relations, against spaCy's transformer, which only tags and parses."""

import json
import subprocess
from collections.abc import Callable
from functools import partial

from bench.peers.common import EVOKE, Setup, in_turns, post, print_table, require_agreement, serving_evoke

WORDS = 12_000
Verbs = set[tuple[int, int]]  # each a text's index and an offset


def paragraphs(setup: Setup) -> list[str]:
    taken, words = [], 0
    for row in setup.rows("text/wikipedia-09.jsonl.gz"):
        if words >= WORDS * setup.scale:
            break
        taken.append(row["text"].split("\n\n")[0])
        words += len(taken[-1].split())
    return taken


def over_http(url: str, texts: list[str]) -> Verbs:
    results = post(f"{url}/v1/analyze", {"texts": texts, "include": ["words"]})["results"]
    return {
        (i, verb["start"])
        for i, result in enumerate(results)
        for sentence in result["sentences"]
        for verb in sentence["verbs"]
    }


def by_spacy(worker: "subprocess.Popen[str]", texts: list[str], batch: int) -> Verbs:
    assert worker.stdin and worker.stdout
    print(json.dumps({"texts": texts, "batch": batch}), file=worker.stdin, flush=True)
    return {(i, offset) for i, offsets in enumerate(json.loads(worker.stdout.readline())) for offset in offsets}


def race(setup: Setup) -> None:
    texts, pipe = paragraphs(setup), subprocess.PIPE
    command = ["build/env-spacy/bin/python", "-m", "bench.peers.spacy_worker"]
    with serving_evoke(setup.work) as url, subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as worker:
        few = texts[: len(texts) // 6 + 1]
        ours, theirs = over_http(url, few), by_spacy(worker, few, 8)
        require_agreement("spaCy, on which words are verbs,", 2 * len(ours & theirs) / (len(ours) + len(theirs)), 0.9)
        trials = in_turns({str(batch): partial(by_spacy, worker, few, batch) for batch in (1, 4, 32)}, 1)
        contenders: dict[str, Callable[[], object]] = {
            "spaCy en_core_web_trf": partial(by_spacy, worker, texts, int(min(trials, key=trials.__getitem__))),
            "evoke over HTTP": partial(over_http, url, texts),
            "evoke analyze, with its start-up": partial(
                subprocess.run,
                [EVOKE, "analyze", "-", "--include=words"],
                input=json.dumps(texts).encode(),
                capture_output=True,
                check=True,
            ),
        }
        seconds = in_turns(contenders, setup.turns)
    words, peer = sum(len(text.split()) for text in texts), seconds["spaCy en_core_web_trf"]
    rows = [[name, f"{words / took:,.0f}", f"{peer / took:.1f}"] for name, took in seconds.items()]
    print_table(f"Analysis of {words:,} words", ["", "Words a second", "Ratio"], rows)
