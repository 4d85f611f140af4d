"""The scorepad's words: what just happened, what the dice are worth, and the turn so far."""

from scorekeeper.errors import Refused
from scorekeeper.game.notation import spell
from scorekeeper.game.scoring import keep_from
from scorekeeper.review.sheet import Cell, throw_lines
from scorekeeper.session.follower import Follower
from scorekeeper.session.scorepad import Scorepad

from .canvas import Canvas, Line, Span, clipped, wrapped

NO_THROW = "Throw, then type all the dice, only the dice kept, or t and the turn's total."


def _about_the_dice(pad: Scorepad) -> list[tuple[str, str]]:
    entry, turn = pad.entry, pad.state.turn
    if not pad.shown:
        due = turn.in_hand - len(entry.faces)
        if due < 0:
            return [(f"That is {-due} too many. ←→ chooses a die, and x removes it.", "question")]
        return [(f"Type the other {due}, or Enter if these are the dice kept.", "faint")]
    doubt = [("Check the dice marked ?, which the camera is unsure of.", "question")] * any(
        f.doubtful for f in entry.faces
    )
    doubt = doubt or [("Check these dice: the camera saw something else too.", "question")] * entry.doubtful
    if not pad.keeps:
        return [*doubt, (f"Farkle: nothing scores{f', and {turn.points:,} is lost' * bool(turn.points)}.", "farkle")]
    try:
        keep = keep_from(pad.state.rules, entry.values, entry.marked)
    except Refused as refusal:
        return [*doubt, (str(refusal), "refusal")] * (pad.notice.text != str(refusal))
    said = [*doubt, (f"{spell(entry.values)} → {keep.explained}", "strong")]
    if (proposal := entry.proposal) and proposal.reason and not keep.wins:
        # `b` alone would bank the highest-scoring keep instead.
        indirect = proposal.banks and not entry.chosen and keep != pad.keeps[0]
        said.append(
            (proposal.reason + ". Press Enter, then b." * indirect, "bank" if proposal is entry.proposals[0] else "")
        )
    return said


class Story(Canvas):
    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self.follower = follower

    def draw(self, width: int, height: int) -> list[Line]:
        follower, pad = self.follower, self.follower.pad
        said: list[tuple[str, str]] = [
            (pad.notice.text, "" if pad.notice.mood == "plain" else pad.notice.mood),
            (follower.question, "question"),
            (follower.miscount, "question"),
        ]
        if pad.entry.faces and pad.total is None:
            said += _about_the_dice(pad)
        elif len(pad.state.turns) < 2 and not pad.state.turn.points and not pad.state.outcome and pad.total is None:
            said.append((NO_THROW, "faint"))
        lines = [line for text, role in said for line in wrapped(text, role, width)]
        room = height - len(lines) - 1
        return [*lines, [], *self._so_far(width)[-room:]] if room > 0 else lines

    def _so_far(self, width: int) -> list[Line]:
        state = self.follower.pad.state
        if state.turn.points:
            rows = throw_lines(state.turn)
        else:
            turns = (Cell(0, turn) for turn in state.turns[-8:])
            rows = [f"{state.players[cell.turn.player].name}  {cell.text} → {cell.total}" for cell in turns]
        return [[Span(clipped(row, width), "faint", "s")] for row in rows]
