"""Solved tables on disk, filed by the rules that decide them."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from scorekeeper.errors import Refused
from scorekeeper.files import write_whole
from scorekeeper.game.rules import STEP, Rules

from .solver import solve
from .turn import Lanes

FORMAT = 1
_DIGEST = hashlib.sha256().digest_size


def _path(folder: Path, rules: Rules) -> Path:
    modelled = msgspec.structs.replace(rules, name="", three_farkles=0, piggyback=False, shared_ties=False)
    return folder / f"wins-{FORMAT}-{hashlib.sha256(msgspec.json.encode(modelled)).hexdigest()[:20]}.bin"


def cached_table(folder: Path, rules: Rules) -> Lanes | None:
    """None if it has not been solved, or if its file is damaged."""
    side = rules.target // STEP
    with suppress(OSError):
        stored = _path(folder, rules).read_bytes()
        if hashlib.sha256(stored[_DIGEST:]).digest() == stored[:_DIGEST]:
            return np.frombuffer(stored, "<f4", offset=_DIGEST).reshape(side, side)
    return None


def solved_table(folder: Path | None, rules: Rules, report: Callable[[float], object] = lambda _: None) -> Lanes:
    """The cached table, or a new one. `report` gets the share done, and may raise to give up."""
    if folder and (table := cached_table(folder, rules)) is not None:
        return table
    table = np.zeros((rules.target // STEP,) * 2, np.float32)
    for share in solve(rules, table):
        report(share)
    content = table.astype("<f4").tobytes()
    # A cache that cannot be written only costs time.
    with suppress(Refused):
        if folder:
            write_whole(_path(folder, rules), hashlib.sha256(content).digest() + content)
    return table
