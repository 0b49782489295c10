"""Writes SciPy's linkage of random points, to which the tests hold evoke's. Run it as `make golden`."""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage

WAYS = [("average", "euclidean"), ("average", "cosine"), ("average", "cityblock"), ("ward", "euclidean")]


def main() -> None:
    random = np.random.default_rng(0)
    with Path(sys.argv[1]).open("w") as file:
        for count, width in [(2, 3), (9, 2), (40, 37), (150, 5)]:
            points = random.normal(size=(count, width)).round(3)
            cuts = [max(count // parts, 1) for parts in (2, 5, 12)]
            trees = {f"{method} {metric}": linkage(points, method, metric) for method, metric in WAYS}
            results = {
                way: {
                    "heights": tree[:, 2].round(6).tolist(),
                    "labels": [cut_tree(tree, k).ravel().tolist() for k in cuts],
                }
                for way, tree in trees.items()
            }
            case = {"points": points.tolist(), "cuts": cuts, "results": results}
            print(json.dumps(case, separators=(",", ":")), file=file)


if __name__ == "__main__":
    main()
