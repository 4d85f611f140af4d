import pytest

from benchmarks.turns import Player, filmed
from models.training.turns import CASES, script
from scorekeeper.camera.throws import Placed, Rest
from scorekeeper.vision.reading import Die
from tests.helpers import follower_for, played, totals, typed
from tests.ideal_camera import rests

HOWS = {"t": "thrown", "s": "slid", "k": "turned", "": "stayed"}
FIRST = "a1t b5t c2t d3t e3t f6t"


def see(follower, *tables):
    """Each die is a letter, its value, and t, s or k if just thrown, slid aside or knocked. `?` is unsure."""
    for table in tables:
        dice = []
        for word in table.split():
            name, how = ord(word[0]), HOWS[word[2:].rstrip("?")]
            die = Die(int(word[1]), name * 50, 900 if how == "slid" else 0, 30, sure="?" not in word, second=4)
            dice.append(Placed(name, die, how))
        follower.see(Rest(0, tuple(dice)))
    return follower.pad


@pytest.fixture
def follower():
    return follower_for(played(500, 500))


def test_marks_follow_the_dice_and_throwing_on_confirms_them(follower):
    assert see(follower, FIRST, "a1 b5s c2 d3 e3 f6").entry.marked == (5,)
    pad = see(follower, "b5", "b5 g5t h5t i2t j3t k4t")
    assert (pad.state.turn.points, pad.entry.values) == (50, (2, 3, 4, 5, 5))


def test_a_kept_1_does_not_hide_a_farkle_and_only_a_key_confirms_it(follower):
    pad = see(follower, FIRST, "a1", "a1 g2t h2t i3t j4t k6t", "")
    assert (pad.keeps, len(pad.state.turns)) == ((), 2)
    assert typed("<enter>", follower).state.turns[-1].end == "farkle"


def test_clearing_the_table_ends_nothing(follower):
    pad = see(follower, FIRST, "a1 b5", "")
    assert (pad.shown, pad.game.made) == (True, 2)


def test_a_hand_over_a_die_never_changes_what_b_banks(follower):
    see(follower, FIRST, "a1 c2 d3 e3 f6")
    assert totals(typed("b", follower).game) == [650, 500]


def test_a_dropped_die_never_becomes_a_farkle(follower):
    pad = see(follower, FIRST, "a1s b5 c2 d3 e3 f6", "a1", "a1 g2t h2t i3t j4t")
    assert follower.miscount.startswith("I see 4 of 5 dice.") and pad.game.made == 2
    assert see(follower, "a1 g2 h2 i3 j4 k5t").entry.values == (2, 2, 3, 4, 5)


def test_a_missing_die_can_be_typed(follower):
    see(follower, "a1t b5t c2t d3t e3t")
    assert typed("a6", follower).entry.values == (1, 2, 3, 3, 5, 6)


def test_an_unseen_keep_that_is_ambiguous_is_asked(follower):
    pad = see(follower, FIRST, "", "g1t h2t i3t j4t k6t")
    assert follower.question and pad.game.made == 2
    typed("5<enter>", follower)
    assert (pad.state.turn.points, pad.entry.values) == (50, (1, 2, 3, 4, 6))


def test_an_unsure_die_has_the_cursor_and_its_second_guess_one_key_away(follower):
    pad = see(follower, "a1t b5t c2t d3t? e3t f6t", "a1", "a1 g1t h2t i3t j4t k6t")
    assert follower.question and pad.entry.faces[pad.entry.cursor].doubtful
    assert sorted(typed("g", follower).entry.values) == [1, 2, 3, 4, 5, 6]
    assert typed("1<enter>", follower).state.turn.throws[0].source == "corrected"


def test_a_cocked_die_thrown_again_amends_its_throw(follower):
    pad = see(follower, FIRST, "a1 b5 c2 d3 e3", "a1 b5 c2 d3 e3 g3t")
    assert (sorted(pad.entry.values), pad.game.made) == ([1, 2, 3, 3, 3, 5], 2)


def test_a_last_die_that_was_slid_about_and_then_thrown_is_not_taken_for_cocked(follower):
    typed("4445<enter>", follower)
    pad = see(follower, "a1t b5t", "a1 b5s", "a1s b5", "a1", "a1 c2t")
    assert (pad.state.turn.points, pad.entry.values, follower.question) == (550, (2,), "")


def test_a_doubt_stands_until_the_player_settles_it(follower):
    typed("1555<enter>", follower)
    pad = see(follower, "a2t? b3t", "a2 b3", "a2", "a2 c1t")
    assert follower.question and (pad.entry.values, pad.entry.sure) == ((2, 3), False)


def test_a_knocked_kept_die_keeps_its_value(follower):
    pad = see(follower, FIRST, "a1s b5 c2 d3 e3 f6", "a1", "a4k g5t h2t i3t j4t k6t")
    assert pad.state.turn.points == 100


@pytest.mark.parametrize(("key", "player", "at_stake"), [("<enter>", "Ann", 1500), ("b", "Bob", 0)])
def test_six_new_dice_are_held(follower, key, player, at_stake):
    pad = see(follower, "a1t b2t c3t d4t e5t f6t", "", "g1t h1t i3t j4t k6t l6t")
    assert pad.entry.values == (1, 2, 3, 4, 5, 6) and follower.question
    typed(key, follower)
    assert (pad.state.player.name, pad.state.turn.points, pad.entry.values) == (player, at_stake, (1, 1, 3, 4, 6, 6))


def test_a_whole_turn_played_behind_a_held_throw_is_not_lost(follower):
    see(follower, FIRST, "", "g1t h2t i3t j4t k6t l6t", "g1s h2 i3 j4 k6 l6", "g1", "g1 m5t n5t o5t p2t q3t")
    assert totals(typed("bb", follower).game) == [650, 1100]


def test_typing_works_while_the_camera_is_on(follower):
    typed("11", follower)
    assert see(follower, FIRST).entry.values == (1, 1)
    assert typed("b", follower).entry.values == ()
    assert totals(follower.pad.game) == [700, 500]


@pytest.mark.parametrize("seen", ["a1t b2t c3t d4t e6t", "a3t b3t c3t d4t e6t"])
@pytest.mark.parametrize("typed_first", [False, True])
def test_part_of_a_typed_throw_is_never_taken_for_the_next_one(follower, seen, typed_first):
    typed("123466" * typed_first, follower)
    see(follower, seen)
    pad = typed("123466" * (not typed_first), follower)
    assert (pad.entry.values, pad.game.made) == ((1, 2, 3, 4, 6, 6), 2)


def test_a_held_throw_outlasts_retyping_the_one_before(follower):
    see(follower, FIRST, "", "g1t h2t i3t j4t k6t")
    pad = typed("<escape>1522365<enter>", follower)
    assert (pad.state.turn.points, pad.entry.values) == (50, (1, 2, 3, 4, 6))


def test_reading_again_leaves_out_the_kept_dice(follower):
    typed("15<enter>", follower)
    values = (1, 5, 1, 2, 3, 4)
    follower.read_again(Rest(0, tuple(Placed(at, Die(value, at * 50, 0, 30)) for at, value in enumerate(values))))
    assert follower.pad.entry.values == (1, 2, 3, 4)


@pytest.mark.parametrize(("table", "shown"), [("a1t b1t c1t", ()), ("a1t b1t c1t d1t e2t f3t", (1, 2, 3))])
def test_a_camera_switched_on_mid_turn_leaves_out_the_kept_dice(follower, table, shown):
    typed("111<enter>", follower)
    assert see(follower, table).entry.values == shown


def test_scripted_turns_with_a_perfect_reader():
    results = [Player(turn).play(rests(turn.moments)) for turn in map(script, range(6 * len(CASES)))]
    assert all(result.right for result in results)
    plain = [result.keys for result in results if not result.hot]
    assert plain.count(1) >= 0.98 * len(plain)


@pytest.mark.parametrize("seed", range(len(CASES)), ids=CASES)
def test_scripted_turns_composed_from_photos(shared, reader, seed):
    from benchmarks.collage import Collage

    turn, film = script(seed), Collage(seed, shared / "photos/train/byler-d6")
    assert Player(turn).play(filmed(turn, film.pictures(turn.moments), film.edge, reader)).right
