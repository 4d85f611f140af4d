"""Random games under random house rules: replay equals live state, and reopening changes nothing."""

import tempfile
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import Refused
from scorekeeper.game import moves
from scorekeeper.game.house_rules import ENDINGS, OPTIONS, amended
from scorekeeper.game.log import Game
from scorekeeper.game.rules import PRESETS
from scorekeeper.game.scoring import legal_keeps
from scorekeeper.review.sheet import rounds
from scorekeeper.store.games import Store


def random_rules(rng):
    changes = {"target": rng.choice([2000, 5000]), "ending": rng.choice(ENDINGS)}
    for option in rng.sample([o for o in OPTIONS.values() if o.key not in (*changes, "single_one")], 8):
        changes[option.key] = rng.random() < 0.7 if option.is_switch else 50 * rng.randint(0, 30)
    return amended(rng.choice(list(PRESETS.values())), changes)


def random_move(rng, state):
    throw = tuple(rng.choices(range(1, 7), k=state.turn.in_hand))
    keeps, anyone = legal_keeps(state.rules, throw), rng.randrange(len(state.players))
    if rng.random() < 0.6:
        return rng.choice([moves.Roll, moves.Bank])(rng.choice(keeps).dice, throw) if keeps else moves.Farkle(throw)
    total, name = moves.Total(50 * rng.randint(0, 40)), rng.choice("ABCDEFG")
    edit = moves.Edit(rng.randrange(len(state.turns) + 1), (total,))
    others = [moves.Piggyback(), moves.Skip(), moves.Join(name), moves.Leave(anyone), moves.Rename(anyone, name)]
    order = moves.Reorder(tuple(rng.sample(state.seats, len(state.seats))))
    return rng.choice([total, total, edit, edit, order, *others, *[moves.End()] * (rng.random() < 0.1)])


@settings(max_examples=30)
@given(st.integers(0, 10**6))
def test_replay_equals_live_state_and_survives_reopening(seed):
    rng = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        with closing(Store(Path(folder))) as store:
            record = store.add(Game(random_rules(rng), "ABCD"[: rng.randint(1, 4)]))
            for _ in range(70):
                game, chance = record.game.copy(), rng.random()
                with suppress(Refused):
                    game.undo() if chance < 0.15 else game.redo() if chance < 0.22 else game.push(
                        random_move(rng, game.state)
                    )
                    record = store.save(record, game)
                state = record.game.state
                assert record.game.history()[-1] == state
                assert state.outcome or state.turn.player in state.seats
                assert sum(cell is not None for row in rounds(state) for cell in row) == len(state.turns)
                for at, player in enumerate(state.players):
                    assert player.total == sum(turn.scored for turn in state.turns if turn.player == at)
        with closing(Store(Path(folder))) as store:
            reopened = store.load(record.id).game
        assert (reopened.state, reopened.log, reopened.made) == (state, record.game.log, record.game.made)
