"""Follows each die from sight to sight, and says how the dice came to lie where they do. Pure, and blind to rules."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from scorekeeper.vision.reading import Die, Reading

from .sights import STILL, Sight, at_rest, place

How = Literal["stayed", "slid", "turned", "unclear", "thrown"]
"""`turned` is tipped or knocked to another face. `unclear` was away a while and came back with the same value."""

IN_PLACE = 0.4
KNOCK = 2.0
"""In die edges."""
LONGEST_SLIDE = 1.2
"""Seconds that a die can be out of sight and still be taken to have been slid."""
MEMORY = 20.0
"""Seconds that a die can be hidden and still be known by its place."""


@dataclass(frozen=True, slots=True)
class Placed:
    id: int
    die: Die
    how: How = "stayed"


@dataclass(frozen=True, slots=True)
class Rest:
    """Every die in view, once all have stopped."""

    time: float
    dice: tuple[Placed, ...]
    glimpsed: tuple[Die, ...] = ()

    @property
    def is_throw(self) -> bool:
        """As far as one can tell without the rules."""
        hows = {placed.how for placed in self.dice if not placed.die.spare and placed.die.presence > 0.8}
        return "thrown" in hows or hows == {"unclear"}

    @property
    def reading(self) -> Reading:
        return Reading(tuple(placed.die for placed in self.dice), self.glimpsed)


@dataclass(eq=False)
class _Known:
    id: int
    die: Die
    seen: float
    """When it was last seen in its place."""
    pan: complex
    glimpsed: float = 0.0
    """When a moving die of its value was last seen."""
    in_view: bool = True
    in_play: bool = True
    """False once other dice have been thrown while it was away."""
    gone: bool = False
    """Its place has been seen bare, so it was picked up and not just hidden."""


class Tracker:
    def __init__(self, rest_seconds: float) -> None:
        self._rest_seconds = rest_seconds
        self._sights: list[Sight] = []
        self._known: list[_Known] = []
        self._ids = count(1)
        self._told: object = ()
        self._tumbling = 0.0
        """Evidence that moving dice have changed face; 1 is enough."""
        self._tumbled_at: set[float] = set()
        self._moving_since = self._last_moving = 0.0
        self.resting = False
        self.rolling = False

    def see(self, sight: Sight, insist: bool = False) -> Rest | None:
        """A Rest when the dice have stopped and something has changed, or regardless of change if `insist`."""
        self._sights = [*(each for each in self._sights if sight.time - each.time < 8), sight]
        previous = self._sights[-2].time if len(self._sights) > 1 else sight.time
        in_place = self._in_place(sight, previous)
        movers = [die for die in sight.reading.dice if die not in in_place]
        for die, known in in_place.items():
            # A rolling die may pass over the place of one that was picked up.
            if sight.time - known.seen < 0.2 or known.seen >= previous or (self._lay_still(die) and not known.gone):
                known.seen = sight.time
        self._note_movement(sight.time, movers)
        if sight.clear and not movers:
            for known in self._known:
                known.gone |= sight.time - known.seen > 0.3 and known not in in_place.values()
        self.resting = at_rest(self._sights, self._rest_seconds, rolled=len(self._tumbled_at) > 1)
        self.rolling = bool(movers) and not self.resting
        if not self.resting:
            return None
        if self._tumbling >= 1 or any(die.sure for die in movers):
            movers += [die for die, known in in_place.items() if known.gone and known.die.sure]
            in_place = {die: known for die, known in in_place.items() if die not in movers}
        for known in in_place.values():
            known.seen = sight.time
        rest = self._settle(sight, in_place, movers)
        told = sorted((placed.id, placed.die.value, placed.die.sure) for placed in rest.dice), len(rest.glimpsed)
        changed, self._told = bool(movers) or told != self._told, told
        return rest if changed or insist else None

    def _in_place(self, sight: Sight, previous: float) -> dict[Die, _Known]:
        """The dice that lie where a known die did, allowing for a camera that has drifted or been bumped."""
        dice = sight.reading.dice

        def matches(shift: complex | None) -> dict[Die, _Known]:
            found: dict[Die, _Known] = {}
            for known in sorted(self._known, key=lambda known: -known.seen):
                # A thrown die may land near where its twin once lay, but hardly on the very spot.
                reach = STILL if known.seen < previous and self._tumbling >= 1 else IN_PLACE
                where = place(known.die) + (sight.pan - known.pan if shift is None else shift)
                for die in dice:
                    doubtful = not (die.sure and known.die.sure and sight.clear)
                    misread = doubtful and (known.seen >= previous or self._tumbling < 1)
                    alike = die.value == known.die.value or misread
                    if alike and die not in found and abs(place(die) - where) < reach * die.size:
                        found[die] = known
                        break
            return found

        if len(still := matches(0j)) == len(dice):
            return still
        best = max(still, matches(None), key=len)
        if not best and 1 < len(dice) <= 12:
            twins = (known for known in self._known if known.in_view and known.die.value == dice[0].value)
            for bumped in (matches(place(dice[0]) - place(twin.die)) for twin in twins):
                if len(bumped) == len(dice):
                    return bumped
        return best

    def _away(self, now: float) -> list[_Known]:
        return [known for known in self._known if known.seen < now and known.in_play and not known.gone]

    def _lay_still(self, die: Die) -> bool:
        return any(die.edges_from(other) < STILL for sight in self._sights[-2:-1] for other in sight.reading.dice)

    def _note_movement(self, now: float, movers: list[Die]) -> None:
        if not movers:
            return
        if now - self._last_moving > 0.35:
            self._moving_since = now
        self._last_moving = now
        away = self._away(now)
        for die in movers:
            if twin := next((known for known in away if known.die.value == die.value), None):
                away.remove(twin)
                if now - max(twin.seen, twin.glimpsed) < LONGEST_SLIDE:
                    twin.glimpsed = now
            elif not self._lay_still(die) and all(die.edges_from(known.die) > 0.7 for known in self._away(now)):
                # A finger makes a die look like another value too, but mostly one that lies in its place.
                self._tumbling += 0.5 if die.sure else 0.25 if die.confidence > 0.6 else 0.15
                self._tumbled_at.add(now)

    def _settle(self, sight: Sight, in_place: dict[Die, _Known], movers: list[Die]) -> Rest:
        now = sight.time
        placed = self._explain(now, movers)
        for die, known in in_place.items():
            # Half hidden by a finger, a die can seem to show fewer pips.
            fooled = known.die.sure and die.value != known.die.value
            placed[die] = Placed(known.id, replace(known.die, x=die.x, y=die.y) if fooled else die)
        threw = any(each.how == "thrown" for each in placed.values())
        shift = sum((place(die) - place(known.die) for die, known in in_place.items()), 0j) / max(1, len(in_place))
        ids = {each.id for each in placed.values()}
        hidden = [known for known in self._known if known.id not in ids and now - known.seen < MEMORY]
        for known in hidden:
            known.die = replace(known.die, x=known.die.x + shift.real, y=known.die.y + shift.imag)
            known.in_view, known.in_play = False, known.in_play and not threw
            known.pan = sight.pan if in_place else known.pan
        self._known = [_Known(each.id, each.die, now, sight.pan) for each in placed.values()] + hidden[:24]
        self._tumbling, self._tumbled_at = 0, set()
        return Rest(now, tuple(placed[die] for die in sight.reading.dice), sight.reading.glimpsed)

    def _explain(self, now: float, movers: list[Die]) -> dict[Die, Placed]:
        away = self._away(now)
        if self._tumbling < max(1, len(movers)) and (slid := self._as_slid(now, movers, away)) is not None:
            return slid
        placed = {}
        if self._tumbling >= 1 and len(movers) > 1:
            # Dice are picked up before a throw, so one that left its place during it was knocked.
            struck = [known for known in away if known.seen >= self._moving_since]
        else:
            struck = [known for known in away if len(movers) == 1 and now - known.seen < LONGEST_SLIDE - 0.3]
        for known in struck:
            near = [die for die in movers if die not in placed and die.edges_from(known.die) < KNOCK]
            if near:
                die = min(near, key=lambda die: die.edges_from(known.die) + (die.value != known.die.value))
                placed[die] = Placed(known.id, die, "stayed" if die.value == known.die.value else "turned")
        return placed | {die: Placed(next(self._ids), die, "thrown") for die in movers if die not in placed}

    def _as_slid(self, now: float, movers: list[Die], away: list[_Known]) -> dict[Die, Placed] | None:
        """Each mover as a die that left its place, if all of them can be."""
        away, placed = list(away), {}
        for die in sorted(movers, key=lambda die: not die.sure):
            twins = [known for known in away if known.die.value == die.value]
            twins = twins or [known for known in away if known.in_view and not (die.sure and known.die.sure)]
            if not twins:
                return None
            twin = min(twins, key=lambda known: (-round(known.seen), die.edges_from(known.die)))
            away.remove(twin)
            if now - max(twin.seen, twin.glimpsed) > LONGEST_SLIDE:
                placed[die] = Placed(twin.id, die, "unclear")
            else:
                placed[die] = Placed(twin.id, die, "slid" if die.edges_from(twin.die) > 0.8 else "stayed")
        return placed
