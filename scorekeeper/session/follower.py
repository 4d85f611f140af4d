"""Follows a real turn through the camera, so that it takes one key. It never banks, farkles or wins."""

from collections import deque
from dataclasses import replace

from scorekeeper.camera.throws import Placed, Rest
from scorekeeper.errors import Refused
from scorekeeper.game.moves import Roll
from scorekeeper.game.rules import DICE
from scorekeeper.game.scoring import without
from scorekeeper.vision.reading import CERTAIN, Die, Reading

from .entry import Entry, Face
from .keeping import Keeping
from .notices import Notice
from .scorepad import Scorepad

BACKLOG = 200
NOTHING_SEEN = Rest(0, ())
QUESTIONS = {
    "hot": "Six new dice. Enter: hot dice, same player. b: bank and hand them on.",
    "six": "Six new dice. b banks and hands them on. Esc puts them in place of this throw.",
    "farkle": "New dice are waiting. Enter confirms the farkle; if a die is wrong, correct it.",
    "thrown-on": "Six new dice. b banks and hands them on, f farkles, Esc ignores them.",
    "cocked": "One die thrown again. Enter: the others were kept. Esc: it was cocked.",
    "unsure": "New dice are waiting. Check this throw and the keep, then Enter.",
    "unclear": "New dice are waiting. Mark the dice that were kept, then Enter.",
}


class Follower:
    def __init__(self, pad: Scorepad) -> None:
        self.pad = pad
        self.question = ""
        """Set while a new throw is held until a key settles the one before."""
        self.miscount = ""
        self._rest = NOTHING_SEEN
        self._fresh: set[int] = set()
        """Dice that have been thrown and are not on the screen yet."""
        self._unsure = False
        self._keeping = Keeping(pad.entry)
        self._backlog: deque[Rest] = deque(maxlen=BACKLOG)

    @property
    def _view(self) -> dict[int, Placed]:
        return {placed.id: placed for placed in self._rest.dice}

    @property
    def waiting(self) -> list[Placed]:
        return [placed for placed in self._rest.dice if placed.id in self._fresh]

    def see(self, rest: Rest) -> None:
        self._backlog.append(rest)
        self._catch_up()

    def read_again(self, rest: Rest) -> None:
        """Take the dice in view as the throw, less this turn's kept dice if they are still there."""
        self.forget()
        self._rest, self.pad.entry, self.pad.total = rest, Entry(), None
        self._fresh = self._unkept(rest) if len(rest.dice) == DICE else set(self._view)
        self.pad.notice = Notice() if rest.dice else Notice("I see no dice.")
        self._consider()

    def _unkept(self, rest: Rest) -> set[int]:
        """The dice in view less this turn's kept ones, known only by value; all of them if those are not there."""
        kept: tuple[int, ...] = ()
        for throw in self.pad.state.turn.throws:
            kept = () if throw.hot or not throw.keep else kept + throw.keep.dice
        dice = sorted(rest.dice, key=lambda placed: placed.id)
        if not without(kept, rest.reading.values):
            for value in kept:
                dice.remove(next(placed for placed in dice if placed.die.value == value))
        return {placed.id for placed in dice}

    def forget(self) -> None:
        self._fresh, self.question, self.miscount, self._unsure = set(), "", "", False
        self._backlog.clear()

    def new_camera(self) -> None:
        """Its names for the dice will be new ones."""
        self.forget()
        self._rest, self._keeping = NOTHING_SEEN, Keeping(self.pad.entry)
        for face in self.pad.entry.faces:
            face.id = None

    def press(self, key: str) -> None:
        pad, before = self.pad, self.pad.state
        was_shown, had_entry = pad.shown, bool(pad.entry.faces) or pad.total is not None
        if key == "a" and self.miscount and not had_entry:
            self._show(Reading(tuple(placed.die for placed in self.waiting)))
            pad.entry.source = "corrected"
            return
        pad.press(key)
        turn_moved = (len(pad.state.turns), pad.state.turn.throws) != (len(before.turns), before.turn.throws)
        if turn_moved and (key in ("u", "r") or not (was_shown or self.question)):
            self.forget()
        elif not had_entry and (key == "escape" or (self.miscount and pad.entry.faces)):
            self._fresh, self.question = set(), ""
        elif key in ("escape", "u") and self.question == QUESTIONS["cocked"] and not pad.entry.faces:
            self._fresh |= self._keeping.ids
        # Correcting or retyping a throw never answers a question: the player may not have finished.
        takes_its_place = not pad.entry.faces and len(self.waiting) == pad.state.turn.in_hand
        if turn_moved or takes_its_place or not self.question:
            self._consider()
            self._catch_up()

    def _catch_up(self) -> None:
        """While a throw is held, whatever is done with its dice waits behind it."""
        while self._backlog:
            untouched = {placed.id for placed in self._backlog[0].dice if placed.how == "stayed"}
            if self.question and not untouched >= {placed.id for placed in self.waiting}:
                return
            self._take_in(self._backlog.popleft())
            self._consider()

    def _take_in(self, rest: Rest) -> None:
        keeping, first_look = self._evidence(), self._rest is NOTHING_SEEN
        keeping.places = {placed.id: placed.die for placed in self._rest.dice} | keeping.places
        self._rest = rest
        view = self._view
        thrown = {id_ for id_, placed in view.items() if placed.how == "thrown"}
        if first_look and (len(view) == DICE or not self._unkept(rest)):
            thrown = self._unkept(rest)
        unclear = {id_ for id_, placed in view.items() if placed.how == "unclear"}
        if self.pad.shown:
            rethrown = keeping.perhaps_rethrown(view)
        else:
            rethrown = unclear if len(unclear) == self.pad.state.turn.in_hand else set()
        amended = {id_ for id_ in keeping.ids & view.keys() - keeping.aside if view[id_].how == "turned"}
        thrown |= rethrown
        if thrown:
            if not self._fresh <= view.keys() or len(thrown) == self.pad.state.turn.in_hand:
                self._fresh = set()
            self._fresh, self._unsure = self._fresh | thrown, bool(rethrown)
        elif self.pad.shown and not self.waiting:
            keeping.follow(view)
        for face in self.pad.entry.faces:
            if face.id in amended:
                self._amend(face, view[face.id])
            elif face.doubtful and face.id in view and (die := view[face.id].die).sure and die.value != face.value:
                # Only the player clears a doubt: one sure reading among unsure ones proves little.
                face.second = die.value

    def _evidence(self) -> Keeping:
        if self._keeping.entry is not self.pad.entry:
            self._keeping = Keeping(self.pad.entry)
        self._keeping.keeps = self.pad.keeps if self.pad.shown else ()
        return self._keeping

    def _consider(self) -> None:
        pad, self.question, self.miscount = self.pad, "", ""
        if not self.waiting or pad.state.outcome or pad.total is not None:
            return
        if pad.shown:
            self._after_a_shown_throw()
        elif not pad.entry.faces:
            self._offer()

    def _offer(self) -> None:
        dice, in_hand = tuple(placed.die for placed in self.waiting), self.pad.state.turn.in_hand
        reading = Reading(dice, self._rest.glimpsed).counted(in_hand)
        if not reading.miscounted:
            self._show(reading)
        elif len(dice) == DICE:
            self.question = QUESTIONS["thrown-on"]
        else:
            self.miscount = _miscount(len(dice), in_hand)

    def _show(self, reading: Reading) -> None:
        ids = {placed.die: placed.id for placed in self._rest.dice}
        faces = [_face(die, ids.get(die)) for die in sorted(reading.dice, key=lambda die: die.value)]
        self.pad.show(Entry(faces, "seen", doubtful=self._unsure or bool(reading.glimpsed)))
        self._fresh, self._unsure, self.miscount = set(), False, ""
        if self.pad.notice.mood in ("refusal", "question"):
            self.pad.notice = Notice()

    def _after_a_shown_throw(self) -> None:
        pad, keeping = self.pad, self._evidence()
        entry, new = pad.entry, [placed for placed in self.waiting if not placed.die.spare] or self.waiting
        if not keeping.ids and not without(tuple(placed.die.value for placed in new), entry.values):
            # The player typed this throw before the camera had read it.
            for placed in new:
                next(face for face in entry.faces if face.id is None and face.value == placed.die.value).id = placed.id
            self._fresh = set()
            return
        in_view = self._view.keys() - self._fresh
        verdict = keeping.verdict(in_view, len(new))
        if verdict == "amend" and any(face.doubtful and face.id in in_view for face in entry.faces):
            # If a doubtful die was misread, the others may have been a legal keep after all.
            self.question = QUESTIONS["cocked"]
        elif verdict == "amend" and not self._unsure:
            self._amend(next(face for face in entry.faces if face.id not in in_view), new[0])
            self._fresh = set()
        elif not pad.keeps:
            self.question = QUESTIONS["farkle"] if len(new) > 1 else ""
        elif verdict == "too-few":
            kept = len(keeping.ids & in_view | keeping.taken | keeping.aside) or len(entry.marked)
            self.miscount = _miscount(len(new), len(entry.faces) - kept or DICE)
        elif verdict == "six" and (hot := next((k for k in pad.keeps if len(k.dice) == len(entry.faces)), None)):
            entry.mark(hot.dice)
            self.question = QUESTIONS["hot"]
        elif isinstance(verdict, str):
            if verdict == "cocked":
                entry.mark(tuple(face.value for face in entry.faces if face.id in in_view))
            self.question = QUESTIONS.get(verdict, QUESTIONS["unclear"])
        else:
            entry.mark(verdict)
            self._confirm(Roll(verdict, entry.values, entry.source))

    def _confirm(self, move: Roll) -> None:
        followed = self.pad.entry.sure and self._keeping.ids
        if not followed or self._unsure or any(placed.die.presence < CERTAIN for placed in self.waiting):
            self.question = QUESTIONS["unsure"]
            return
        try:
            self.pad.make(move)
        except Refused as refusal:
            self.question = f"{refusal} Enter tries again."
            return
        self._offer()

    def _amend(self, face: Face, placed: Placed) -> None:
        entry, changed = self.pad.entry, face.value != placed.die.value
        entry.faces[entry.faces.index(face)] = replace(_face(placed.die, placed.id), marked=face.marked)
        if changed:
            self.pad.show(entry)
            self.pad.notice = Notice(f"One die was thrown again: the {face.value} is now a {placed.die.value}.")


def _face(die: Die, id_: int | None) -> Face:
    return Face(die.value, doubtful=not die.sure, second=die.second, id=id_)


def _miscount(seen: int, due: int) -> str:
    if seen < due:
        return f"I see {seen} of {due} dice. Uncover or throw the missing die."
    return f"I see {seen} new dice, not {due}. Clear the extra dice away."
