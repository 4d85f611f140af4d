"""Kills the app at random moments during play, and checks that every move shown was stored."""

import os
import re
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from scorekeeper.store.games import Store
from tests.terminal import Terminal

KILLS = 200


def killed_once(rng: Random, home: Path) -> tuple[int, int]:
    """How many turns the screen showed as played, and how many are stored. Each turn here is a round."""
    with Terminal("play", "Ann", "--target", 100_000) as terminal:
        terminal.expect("Round 1")
        deadline = time.monotonic() + rng.uniform(0.02, 0.5)
        while time.monotonic() < deadline:
            terminal.send(rng.choice(["t500\r", "f", "111234b", "15\rf"]))
            terminal.read(rng.uniform(0, 0.02))
        terminal.child.kill(9)
        terminal.finish()
    shown = max(int(number) for number in re.findall(rb"Round (\d+)", terminal.output)) - 1
    with closing(Store(home)) as store:
        stored = len(store.latest(1)[0].game.state.turns)
        assert not store.warning
    return shown, stored


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SCOREKEEPER_HOME"] = home
        results = [killed_once(Random(seed), Path(home)) for seed in range(KILLS)]
    lost = sum(max(0, shown - stored) for shown, stored in results)
    print(f"{KILLS} kills, {sum(shown for shown, _ in results)} turns shown, {lost} lost")


if __name__ == "__main__":
    main()
