#!/usr/bin/python3
"""make_roads.py SIDE NAME: writes NAME.gr and NAME.co, a road-like graph of SIDE x SIDE nodes.

Junctions lie near a lattice. Six streets in ten exist, which gives the 2.4 arcs a node of real road
networks, and every 32nd line is an unbroken road that is three times as fast.
"""

import sys

import numpy as np


def write(path: str, header: str, letter: str, rows: list[list[int]]) -> None:
    with open(path, "w", encoding="ascii") as file:
        print(header, file=file)
        file.writelines(f"{letter} {a} {b} {c}\n" for a, b, c in zip(*rows, strict=True))


def main() -> None:
    side, name = int(sys.argv[1]), sys.argv[2]
    random = np.random.default_rng(1)
    nodes = np.arange(side * side)
    row, column = np.divmod(nodes, side)
    x, y = (1000 * line + random.integers(-400, 400, len(nodes)) for line in (column, row))
    arcs = []
    for along, across, step in ((column, row, 1), (row, column, side)):
        is_fast = (across % 32 == 0) | (across == side - 1)
        tails = nodes[(along < side - 1) & (is_fast | (random.random(len(nodes)) < 0.6))]
        heads = tails + step
        costs = np.hypot(x[tails] - x[heads], y[tails] - y[heads]) * np.where(is_fast[tails], 1, 3)
        arcs += [
            (tails + 1, heads + 1, costs.astype(int) + 1),
            (heads + 1, tails + 1, costs.astype(int) + 1),
        ]
    table = np.concatenate(arcs, axis=1)
    table = table[:, np.argsort(table[0], kind="stable")]
    write(f"{name}.gr", f"p sp {len(nodes)} {table.shape[1]}", "a", table.tolist())
    write(
        f"{name}.co",
        f"p aux sp co {len(nodes)}",
        "v",
        [(nodes + 1).tolist(), x.tolist(), y.tolist()],
    )
    print(f"{name}.gr: --start 1 --goal {len(nodes)}")


if __name__ == "__main__":
    main()
