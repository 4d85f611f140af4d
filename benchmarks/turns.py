"""Plays scripted turns through the whole camera path, as a player who looks at the screen only when it asks."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from msgspec.structs import replace

from models.training.lens import noisy
from models.training.paint import Array
from models.training.turns import CASES, Script, script
from scorekeeper.camera.frames import Frame
from scorekeeper.camera.profile import default_profile
from scorekeeper.camera.throws import Rest
from scorekeeper.camera.watcher import Watcher
from scorekeeper.game.log import Game
from scorekeeper.game.moves import Bank, Farkle, Roll
from scorekeeper.game.rules import DICE, STANDARD
from scorekeeper.session.adviser import Adviser
from scorekeeper.session.follower import Follower
from scorekeeper.session.scorepad import Scorepad
from scorekeeper.store.games import Store
from scorekeeper.vision.reader import Reader

RULES = replace(STANDARD, opening=0)


@dataclass
class Result:
    keys: int = 0
    sure: bool = True
    hot: bool = False
    right: bool = False


def filmed(turn: Script, pictures: Iterable[Array], edge: float, reader: Reader) -> Iterator[Rest | None]:
    watcher, rng = Watcher(reader.read, default_profile()), np.random.default_rng(0)
    for moment, picture in zip(turn.moments, pictures, strict=True):
        if moment.pan:
            move = np.array([[1, 0, moment.pan.real * edge], [0, 1, moment.pan.imag * edge]])
            picture = cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        yield watcher.watch(Frame(moment.time, noisy(rng, cv2.convertScaleAbs(picture, alpha=moment.exposure), 2)))


class Player:
    def __init__(self, turn: Script) -> None:
        store = Store(None)
        self.pad = Scorepad(store, store.add(Game(RULES, ["Ann", "Bob"])), Adviser(RULES, None))
        self.follower, self.turn, self.result = Follower(self.pad), turn, Result()

    def _press(self, *keys: object) -> None:
        for key in keys:
            self.follower.press(str(key))
        self.result.keys += len(keys)

    def _asked(self) -> bool:
        return bool(self.follower.question or self.follower.miscount) or not self.pad.entry.sure

    def _put_right(self, move: Roll | Bank | Farkle) -> None:
        """Having been asked, the player compares the screen with the table."""
        if (
            self.turn.case == "cocked"
            and self.follower.question.startswith("One die")
            and tuple(sorted(self.pad.entry.values)) != move.throw
        ):
            self._press("escape")
        if tuple(sorted(self.pad.entry.values)) != move.throw:
            self.pad.press("escape")
            for value in move.throw:
                self.pad.press(str(value))
            self.result.keys += 1 + len(move.throw)
        if not isinstance(move, Farkle) and self.pad.entry.marked != move.kept and isinstance(move, Roll):
            self._press(*move.kept)

    def _catch_up_with(self, number: int) -> None:
        self.result.sure &= self.pad.entry.sure
        while len(self.pad.state.turn.throws) < number and self._asked() and not self.pad.state.turns:
            self._put_right(self.turn.moves[len(self.pad.state.turn.throws)])
            self._press("enter")
            self.result.sure &= self.pad.entry.sure
        if self.follower.question or self.follower.miscount:
            self._put_right(self.turn.moves[number])

    def play(self, rests: Iterable[Rest | None]) -> Result:
        turn, looks = self.turn, list(enumerate(self.turn.landed))
        for moment, rest in zip(turn.moments, rests, strict=True):
            if rest:
                self.follower.see(rest)
            if looks and moment.time >= looks[0][1] - 0.15:
                self._catch_up_with(looks.pop(0)[0])
        if not self.pad.entry.sure or (self._asked() and not turn.handed_on):
            self._put_right(turn.moves[-1])
        self._press("b" if isinstance(turn.moves[-1], Bank) else "enter")
        truth = Game(RULES, ["Ann", "Bob"], turn.moves).state.turns[0]
        recorded = [(each.end, each.scored) for each in self.pad.state.turns]
        handed_on = not turn.handed_on or self._asked() or tuple(sorted(self.pad.entry.values)) == turn.handed_on
        self.result.right = recorded == [(truth.end, truth.scored)] and handed_on
        self.result.hot = any(len(move.throw) == DICE for move in turn.moves[1:])
        return self.result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, help="overhead photos of dice on white, with a labels.jsonl")
    parser.add_argument("--collaged", type=int, default=187, help="turns made from the photos")
    parser.add_argument("--rendered", type=int, default=17, help="turns from the ray marcher; needs the train extra")
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    reader, count, collaged = Reader(), Counter[str](), options.collaged if options.photos else 0
    for seed in range(options.first_seed, options.first_seed + collaged + options.rendered):
        if seed - options.first_seed < collaged:
            from .collage import Collage

            film = Collage(seed, options.photos)
        else:
            from models.training.footage import Film

            film = Film(seed, 512)
        turn = script(seed)
        result = Player(turn).play(filmed(turn, film.pictures(turn.moments), film.edge, reader))
        easy, one_key = result.sure and not result.hot, result.keys == 1 and result.right
        count.update(turns=1, wrong=not result.right, one_key=one_key, easy=easy, easy_one_key=easy and one_key)
        if not result.right or (easy and not one_key):
            print(f"seed {seed}, {turn.case}: {result}", flush=True)
    print(
        f"{count['turns']} turns over {len(CASES)} cases: {count['wrong']:d} wrong without asking. One key: "
        f"{count['easy_one_key']:d} of {count['easy']:d} sure turns without hot dice, {count['one_key']:d} of all."
    )


if __name__ == "__main__":
    main()
