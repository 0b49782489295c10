"""Twelve layers of BERT, in tokens a second. evoke also tokenises, and answers over HTTP."""

from collections.abc import Callable, Iterator
from functools import partial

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

TOKENS = 20_000  # in a turn


def samples(setup: Setup) -> Iterator[tuple[str, list[str]]]:
    sentences = list(dict.fromkeys(row["text"] for row in setup.rows("framenet/test.jsonl.gz")))
    split = engines.tokenizer()
    articles = (
        split(row["text"][:4000], add_special_tokens=False).input_ids
        for row in setup.rows("text/wikipedia-09.jsonl.gz")
    )
    for name, texts in {
        "short": (text for text in sentences if len(text.split()) <= 10),
        "usual": iter(sentences),
        "500 tokens": (split.decode(ids[:498]) for ids in articles if len(ids) >= 498),
    }.items():
        taken, tokens = [], 0
        while tokens < TOKENS * setup.scale:
            taken.append(next(texts))
            tokens += len(split(taken[-1]).input_ids)
        yield name, taken


def embed(url: str, texts: list[str]) -> Vectors:
    replies = post_in_parts(f"{url}/v1/embeddings", "input", texts, len(texts) // 2 + 1, encoding_format="base64")
    return from_base64([item["embedding"] for reply in replies for item in reply["data"]])


def race(setup: Setup) -> None:
    exact = engines.pytorch(12)
    peers = {
        "OpenVINO int8": engines.Tuner(setup, partial(engines.openvino_int8, setup, 12)),
        "CTranslate2 int8": engines.Tuner(setup, partial(engines.ctranslate2_int8, setup)),
    }
    rows = []
    with serving_evoke(setup.work) as url:
        for name, texts in samples(setup):
            sequences = engines.tokenizer()(texts).input_ids
            few = len(texts) // 8 + 1
            contenders: dict[str, Callable[[], Vectors]] = {"evoke": partial(embed, url, texts)}
            contenders |= {
                peer: partial(tuner.best(sequences[: 2 * few]).embed, sequences) for peer, tuner in peers.items()
            }
            want = exact.embed(sequences[:few])
            cosines = {contender: mean_cosine(run()[:few], want) for contender, run in contenders.items()}
            for contender, cosine in cosines.items():
                require_agreement(contender, cosine, 0.995 if contender == "evoke" else 0.9)

            seconds, tokens = in_turns(contenders, setup.turns), sum(map(len, sequences))
            cells = [f"{tokens / seconds[contender]:,.0f} ({cosines[contender]:.4f})" for contender in contenders]
            rows.append([name, *cells, f"{min(seconds[peer] for peer in peers) / seconds['evoke']:.2f}"])
    print_table("Twelve layers: tokens a second (mean cosine with PyTorch)", ["Texts", "evoke", *peers, "Ratio"], rows)
