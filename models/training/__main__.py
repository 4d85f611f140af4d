"""Train both networks from a seed. Run it again to resume."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from .rounds import ROUNDS, Run

NETWORKS = ("classifier", "locator")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("--photos", type=Path, help="labelled photos: folders that each hold a labels.jsonl")
    parser.add_argument("--backgrounds", type=Path, nargs="*", default=[], help="folders of dice-free JPEGs")
    parser.add_argument("--work", type=Path, default=Path("training-run"), help="for renders and checkpoints")
    parser.add_argument("--output", type=Path, default=Path("models"), help="for the two .onnx files")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=len(ROUNDS), help="stop after this many")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    run = Run(options.work, options.output, options.seed, options.photos, tuple(options.backgrounds))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for number in range(options.rounds):
            list(pool.map(run.render, ROUNDS[number].shards))
            list(pool.map(run.prepare, ["labels", "false-finds"], [number] * 2))
            list(pool.map(run.teach, NETWORKS, [number] * 2))
        options.output.mkdir(parents=True, exist_ok=True)
        list(pool.map(run.export, NETWORKS, [options.rounds - 1] * 2))


if __name__ == "__main__":
    main()
