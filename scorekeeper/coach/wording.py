"""Advice in plain words."""

from collections import Counter

from scorekeeper.game.notation import join_names
from scorekeeper.game.scoring import COUNTS

from .outlook import Choice, Measure


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is so."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def action_words(choice: Choice, thrown: int) -> str:
    if choice.action == "win":
        return "Six of a kind wins"
    faces = Counter(choice.keep.dice)
    named = join_names(f"{COUNTS[count]} {face}{'s' * (count > 1)}" for face, count in faces.items())
    kept = f"all {COUNTS[thrown]}" if len(choice.keep.dice) == thrown > 2 else named
    return f"Keep {kept} and " + ("bank" if choice.action == "bank" else f"roll {COUNTS[choice.dice_left]}")


def reason(choice: Choice, best: Choice, measure: Measure, thrown: int) -> str:
    """For example `Keep one 1 and roll five: 8% farkle risk, 51% to win`."""
    if choice.action == "win":
        return action_words(choice, thrown)
    facts = [f"{percent(choice.risk)} farkle risk"] if choice.action == "roll" else []
    cost = best.worth - choice.worth
    if measure == "points":
        facts += [f"{choice.worth:,.0f} points on average"] if choice.action == "roll" else []
        costs = f" ({cost:,.0f} fewer)" if cost >= 0.5 else ""
    else:
        facts.append(f"{'about ' * (measure == 'estimate')}{percent(choice.worth)} to win")
        costs = f" (costs {cost:.1%})" if cost >= 0.0005 else ""
    return ": ".join(filter(None, [action_words(choice, thrown), ", ".join(facts)])) + costs
