import json
import re
import subprocess
import sys
from pathlib import Path

from scorekeeper.game.log import Game
from scorekeeper.game.moves import Total
from scorekeeper.game.rules import STANDARD
from scorekeeper.session.adviser import Adviser
from scorekeeper.session.follower import Follower
from scorekeeper.session.scorepad import Scorepad
from scorekeeper.store.games import Store

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "sample_images"
COMMAND = [sys.executable, "-m", "scorekeeper"]


def played(*turns, names=("Ann", "Bob"), rules=STANDARD):
    """A game after these moves; a number stands for a turn's total."""
    return Game(rules, names, [Total(turn) if isinstance(turn, int) else turn for turn in turns])


def totals(game):
    return [player.total for player in game.state.players]


def follower_for(game=None, store=None):
    game, store = game or played(), store or Store(None)
    return Follower(Scorepad(store, store.add(game), Adviser(game.rules, None)))


def key_names(text):
    """`15<enter>b` as the keys 1, 5, enter and b."""
    return [name or {" ": "space"}.get(letter, letter) for name, letter in re.findall(r"<(.+?)>|(.)", text)]


def typed(text, follower=None):
    follower = follower or follower_for()
    for key in key_names(text):
        follower.press(key)
    return follower.pad


def run(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=120, **options
    )


def run_json(*arguments):
    done = run(*arguments, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def samples():
    return [json.loads(line) for line in (SAMPLES / "labels.jsonl").read_text().splitlines()]


def live_pictures(name="render-overhead.jpg"):
    """One sample with two helpings of sensor noise, and its values."""
    import cv2
    import numpy as np

    from models.training.lens import noisy

    picture, rng = cv2.imread(str(SAMPLES / name)), np.random.default_rng(0)
    return [noisy(rng, picture, 1) for _ in range(2)], next(tuple(s["values"]) for s in samples() if s["file"] == name)
