"""Commands about rules and single throws."""

from typing import Annotated

import typer

from scorekeeper.errors import Refused
from scorekeeper.game.house_rules import as_toml
from scorekeeper.game.notation import parse_points, parse_throw, spell
from scorekeeper.game.play import MAX_PLAYERS
from scorekeeper.game.scoring import legal_keeps
from scorekeeper.store.rule_files import find_rules, rule_names

from .common import Json, RulesName, print_either, print_json, table_for


def score(
    throws: Annotated[list[str], typer.Argument(metavar="THROW...", help="Digits, like 113456.")],
    rules: RulesName = "standard",
    json: Json = False,
) -> None:
    """Show the highest-scoring keep of each throw."""
    in_force = find_rules(rules)
    for throw in [parse_throw(text) for text in throws]:
        best = next(iter(legal_keeps(in_force, throw)), None)
        if json:
            print_json(
                {
                    "keep": best.dice if best else [],
                    "points": best.points if best else 0,
                    "wins": bool(best and best.wins),
                }
            )
        elif best is None or best.wins:
            print(f"{spell(throw)}: {best.explained if best else 'farkle'}")
        else:
            print(f"{spell(throw)}: keep {spell(best.dice)} for {best.points:,} ({best.explained})")


def _parse_scores(text: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if any(len(part) > 1 and part.startswith("0") for part in parts):
        raise Refused("In --scores a comma separates players, so write 1000 rather than 1,000.")
    if len(parts) > MAX_PLAYERS:
        raise Refused(f"A game has 1 to {MAX_PLAYERS} players.")
    return [parse_points(part) for part in parts]


def advise(
    throw: Annotated[list[str], typer.Argument(metavar="THROW", help="Digits, like 113456.")],
    rules: RulesName = "standard",
    scores: Annotated[str, typer.Option(metavar="ME,NEXT,...", help="Totals in playing order; 0 is unopened.")] = "0,0",
    turn: Annotated[str, typer.Option(metavar="POINTS", help="Points set aside before this throw.")] = "0",
    json: Json = False,
) -> None:
    """List every legal move, best first."""
    from scorekeeper.coach import outlook
    from scorekeeper.coach.position import Position

    in_force, dice, points = find_rules(rules), parse_throw(" ".join(throw)), parse_points(turn)
    position = Position.from_totals(in_force, _parse_scores(scores))
    racing = position.rivals and not position.last_turn and legal_keeps(in_force, dice)
    choices, measure = outlook.advise(in_force, table_for(in_force) if racing else None, position, points, dice)
    if json:
        moves = [
            {"keep": choice.keep.dice, "points": choice.keep.points, "action": choice.action}
            | ({"win": None, "expected": choice.worth} if measure == "points" else {"win": round(choice.worth, 7)})
            for choice in choices
        ]
        print_json({"moves": moves, "estimate": measure == "estimate"})
    elif not choices:
        print(f"{spell(dice)}: farkle")
    else:
        worth = "Expected" if measure == "points" else "To win"
        print(f"{'Keep':<12}{'Points':>7}  {'Then':<7}{'Farkle risk':>12}{worth:>10}")
        for choice in choices:
            then, risk = (
                (f"roll {choice.dice_left}", f"{choice.risk:.0%}") if choice.action == "roll" else (choice.action, "")
            )
            worth = format(choice.worth, ",.0f" if measure == "points" else ".2%")
            print(f"{spell(choice.keep.dice):<12}{choice.keep.points:>7,}  {then:<7}{risk:>12}{worth:>10}")
        if measure == "estimate":
            print("These chances are estimates.")


def rules(
    name: Annotated[str, typer.Argument(metavar="[R]", help="A preset, saved house rules, or a TOML file.")] = "",
    named: Annotated[str, typer.Option("--rules", hidden=True)] = "standard",
    names: Annotated[bool, typer.Option("--list", help="List the presets and saved house rules.")] = False,
    json: Json = False,
) -> None:
    """Print rules as a commented TOML file, to start house rules from."""
    import msgspec

    if names:
        for each in rule_names():
            print_either(json, {"name": each}, each)
    elif json:
        print_json(msgspec.structs.asdict(find_rules(name or named)))
    else:
        print(as_toml(find_rules(name or named)), end="")
