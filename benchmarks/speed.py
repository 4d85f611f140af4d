"""Times every command and screen, on small inputs and on ten times as much or more. Linux only."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
import pexpect

from scorekeeper.coach.outlook import advise
from scorekeeper.coach.position import Position
from scorekeeper.coach.tables import solved_table
from scorekeeper.game.house_rules import amended
from scorekeeper.game.log import Game
from scorekeeper.game.moves import Farkle, Roll
from scorekeeper.game.rules import STANDARD
from scorekeeper.store import records
from scorekeeper.store.database import Database
from scorekeeper.store.games import FILE, Store
from tests.helpers import COMMAND, ROOT, SAMPLES
from tests.terminal import Terminal

from .players import most_points, simulate

EMPTY_APP = """
from textual.app import App
from textual.widgets import Label
class Empty(App):
    def compose(self): yield Label("Round")
Empty().run()
"""
# Each key, and a piece of what it draws. Every turn is undone, so the game never ends.
KEYS = [*zip("11123", ("other 5", "other 4", "other 3", "other 2", "other 1"), strict=True), ("4", "→ three 1s")]
KEYS += [("\t", "→ "), ("\r", " keeps "), ("f", "FARKLE"), ("u", "Undone: FARKLE"), ("u", " keeps ")]
SCREENS = [("s", "Sheet", b"Total"), ("2", "Charts", b"Win chance"), ("3", "Luck and skill", b"Costliest")]
SCREENS += [("4", "Session", b"Best turn"), ("5", "Lifetime", b"Every game")]
OTHER_SCREENS = [("h", "History", b"Started"), ("w", "Players", b"Who is playing"), ("i", "Rules", b"Rules: standard")]
OTHER_SCREENS += [("?", "Help", b"Keys"), ("m", "Menu", b"Menu"), ("n", "New game", b"with commas")]
OTHER_SCREENS += [("o", "Cameras", b"Choose a camera")]


def processor_seconds(terminal: Terminal) -> float:
    fields = Path(f"/proc/{terminal.child.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_megabytes(terminal: Terminal) -> float:
    return int(Path(f"/proc/{terminal.child.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def answer_time(terminal: Terminal, keys: str, drawn: bytes) -> float:
    """From sending keys until the terminal is sent those bytes. Then waits for the screen to settle."""
    started = time.perf_counter()
    terminal.send(keys)
    answer = b""
    while drawn not in answer:
        answer += terminal.child.read_nonblocking(1 << 16, 30)
    taken = time.perf_counter() - started
    with suppress(pexpect.TIMEOUT):
        for _ in range(10):
            terminal.child.read_nonblocking(1 << 16, 0.04)
    return taken


def key_times(terminal: Terminal, turns: int) -> list[float]:
    return [answer_time(terminal, key, drawn.encode()) for _ in range(turns) for key, drawn in KEYS]


def percentiles(seconds: list[float]) -> str:
    return "median {:.1f} ms, 95th percentile {:.1f} ms".format(*np.percentile(seconds, [50, 95]) * 1000)


def _median_ms(action: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return median(times) * 1000


def _appears_after(command: list[str]) -> float:
    started = time.perf_counter()
    with Terminal(command=command) as terminal:
        terminal.child.expect_exact(b"Round")
        return time.perf_counter() - started


def _start_up() -> str:
    """The two take turns, because a shared machine's speed drifts."""
    times = [(_appears_after(COMMAND), _appears_after([sys.executable, "-c", EMPTY_APP])) for _ in range(11)]
    return "{:.0f} ms; an empty Textual app {:.0f} ms".format(*np.median(times, axis=0) * 1000)


def _stock(home: Path, games: list[Game], count: int) -> None:
    """Sessions of five games."""
    Store(home).close()
    with Database(home / FILE).writing() as connection:
        template = records.Record(0, 0, time.time(), time.time(), 0, games[0])
        for at in range(count):
            stamp = template.started - count + at
            records.insert(
                connection, replace(template, session=at // 5 + 1, updated=stamp, game=games[at % len(games)])
            )


def _command(label: str, *arguments: object) -> None:
    line = [*COMMAND, *map(str, arguments)]
    print(
        f"  {label}: {_median_ms(lambda: subprocess.run(line, capture_output=True, check=True), 3):.0f} ms", flush=True
    )


def _with_history(home: Path, games: list[Game], count: int, turns: int) -> None:
    print(f"{count} stored games, and one at turn {turns}")
    _stock(home, games, count)
    for arguments in (["history"], ["stats"], *(["scorecard", "--format", kind] for kind in ("text", "csv", "html"))):
        _command(" ".join(arguments), *arguments)
    turn = [Roll((1,), (1, 2, 3, 4, 6, 6)), Farkle((2, 3, 4, 6, 6))]
    Store(home).add(Game(STANDARD, ["Ann", "Bob"], turn * turns))
    print(f"  start-up: {_start_up()}")
    with Terminal() as terminal:
        terminal.expect("Round")
        time.sleep(1)
        print("  keys:", percentiles(key_times(terminal, 12)))
        for key, name, drawn in SCREENS:
            print(f"  {name}: {answer_time(terminal, key, drawn) * 1000:.0f} ms")
        for key, name, drawn in OTHER_SCREENS:
            terminal.send("\x1b")
            for _ in range(8):
                terminal.read(0.1)
            print(f"  {name}: {answer_time(terminal, key, drawn) * 1000:.0f} ms")


def _coach(home: Path) -> None:
    started, rng = time.process_time(), Random(0)
    table = solved_table(home / "cache", STANDARD)
    print(f"solving 10,000: {time.process_time() - started:.1f} s of processor, {table.nbytes // 1000} kB")
    times = []
    for _ in range(300):
        position = Position.from_totals(STANDARD, [rng.randrange(0, 10_000, 50), rng.randrange(0, 11_000, 50)])
        throw, started = tuple(rng.choices(range(1, 7), k=6)), time.perf_counter()
        advise(STANDARD, table, position, rng.randrange(0, 1000, 50), throw)
        times.append(time.perf_counter() - started)
    print(f"a query: {percentiles(times)}")


def _long_game(home: Path) -> None:
    Store(home).add(Game(amended(STANDARD, {"target": 50_000}), ["Ann", "Bob"]))
    with Terminal() as terminal:
        terminal.expect("Round")
        started, tables = time.monotonic(), len(list(home.glob("cache/*.bin")))
        print("keys while a 50,000 game is solved:", percentiles(key_times(terminal, 12)))
        while len(list(home.glob("cache/*.bin"))) == tables:
            terminal.read(0.5)
        print(f"  solved in {time.monotonic() - started:.0f} s, peak {resident_megabytes(terminal):.0f} MB")


def main() -> None:
    compileall.compile_dir(ROOT / "scorekeeper", quiet=1)
    rng = Random(0)
    games = [simulate(rng, [most_points] * (2 + at % 3)) for at in range(20)]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        os.environ["SCOREKEEPER_HOME"] = folder
        _coach(home)
        pictures = sorted(SAMPLES.glob("*.jpg"))
        for times in (1, 10):
            _command(f"score, {100 * times} throws", "score", *["113456"] * 100 * times)
            _command(f"read, {len(pictures) * times} pictures", "read", *pictures * times)
        for arguments in (
            ["advise", "112345"],
            ["rules"],
            ["cameras"],
            ["watch", SAMPLES / "demo.mp4"],
            ["doctor", SAMPLES / "demo.mp4"],
        ):
            _command(str(arguments[0]), *arguments)
        for count, turns in ((5, 50), (5000, 500)):
            for path in home.glob(f"{FILE}*"):
                path.unlink()
            _with_history(home, games, count, turns)
        _long_game(home)


if __name__ == "__main__":
    main()
