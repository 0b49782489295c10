"""Compares `evoke match` with spaCy's DependencyMatcher, on random patterns over the trees of a treebank."""

import argparse
import gzip
import json
import random
import subprocess
import sys
import tempfile
from itertools import accumulate
from pathlib import Path
from typing import Any

from spacy.lang.en import English
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc

Word = list[str]  # the ten columns
Pattern = list[dict[str, Any]]
COLUMNS = {"ORTH": 1, "TEXT": 1, "LOWER": 1, "LEMMA": 2, "POS": 3, "TAG": 4, "MORPH": 5, "DEP": 7}
OPERATORS = [
    ">",
    "<",
    ">>",
    "<<",
    ".",
    ";",
    ".*",
    ";*",
    *(kind + side for kind in "$><" for side in ("+", "-", "++", "--")),
]


def sentences(path: Path) -> list[list[Word]]:
    text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
    blocks = ([line.split("\t") for line in block.splitlines()] for block in text.split("\n\n"))
    return [[word for word in block if word[0].isdigit()] for block in blocks]


def attributes(words: list[Word]) -> dict[str, Any]:
    name = random.choice([*COLUMNS, "POS", "DEP"])
    values = [word[COLUMNS[name]] for word in random.choices(words, k=3)]
    values = [v.lower() if name == "LOWER" else v for v in values]
    if name == "MORPH":
        features = [feature for v in values for feature in v.split("|") if v != "_"] or ["Number=Sing"]
        return {name: random.choice([{"IS_SUPERSET": features[:1]}, {"IS_SUBSET": features}, {"INTERSECTS": features}])}
    regex = "^" + (values[0][0] if values[0][0].isalpha() else ".$")
    return {name: random.choice([values[0], {"IN": values}, {"NOT_IN": values}, {"REGEX": regex}])}


def random_pattern(words: list[Word]) -> Pattern:
    pattern: Pattern = [{"RIGHT_ID": "0", "RIGHT_ATTRS": attributes(words)}]
    for n in range(1, random.randint(2, 4)):
        link = {"LEFT_ID": str(random.randrange(n)), "REL_OP": random.choice(OPERATORS)}
        pattern.append(link | {"RIGHT_ID": str(n), "RIGHT_ATTRS": attributes(words)})
    return pattern


def by_spacy(patterns: list[Pattern], trees: list[list[Word]]) -> set[tuple[int, ...]]:
    vocab = English().vocab
    matcher = DependencyMatcher(vocab)
    for i, pattern in enumerate(patterns):
        matcher.add(str(i), [pattern])
    found = set()
    for s, words in enumerate(trees):
        _, forms, lemmas, upos, xpos, features, heads, labels = (list(c) for c in list(zip(*words, strict=True))[:8])
        morphs = ["" if f == "_" else f for f in features]
        indices = [i if head == "0" else int(head) - 1 for i, head in enumerate(heads)]
        doc = Doc(vocab, forms, lemmas=lemmas, pos=upos, tags=xpos, morphs=morphs, heads=indices, deps=labels)
        found |= {(int(vocab.strings[key]), s, *match) for key, match in matcher(doc)}
    return found


def by_evoke(patterns: list[Pattern], trees: list[list[Word]], evoke: Path) -> set[tuple[int, ...]]:
    """Each sentence is a document with a space after every word, so that an offset tells a word's number."""
    conllu = "".join(
        f"# newdoc id = {s}\n" + "".join("\t".join([*word[:9], "_"]) + "\n" for word in words) + "\n"
        for s, words in enumerate(trees)
    )
    starts = [list(accumulate((len(word[1]) + 1 for word in words), initial=0)) for words in trees]
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(patterns, file)
        file.flush()
        output = subprocess.check_output([evoke, "match", "--patterns", file.name, "-"], input=conllu.encode())
    return {
        (m["pattern"], int(m["id"]), *(starts[int(m["id"])].index(word["start"]) for word in m["nodes"].values()))
        for m in map(json.loads, output.splitlines())
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--rounds", type=int, default=10, help="each has 500 new patterns and 20 new sentences")
    parser.add_argument("--evoke", type=Path, default=Path("bin/evoke"))
    arguments = parser.parse_args()
    random.seed(0)
    usable = [words for words in sentences(arguments.treebank) if 4 <= len(words) <= 20]  # spaCy is slow on longer ones
    matching = total = differences = 0
    for _ in range(arguments.rounds):
        trees = random.sample(usable, 20)
        patterns = [random_pattern(random.choice(trees)) for _ in range(500)]
        want, got = by_spacy(patterns, trees), by_evoke(patterns, trees, arguments.evoke)
        matching, total = matching + len({match[0] for match in want}), total + len(want)
        for i in {match[0] for match in want ^ got}:
            differences += 1
            print("differs:", json.dumps(patterns[i]))
    print(f"{500 * arguments.rounds} patterns, {matching} of them with {total} matches: {differences} differ")
    sys.exit(differences > 0)
