"""Finding a table of rules by name or path, and saving house rules."""

from pathlib import Path

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.files import home, read_toml, slug, write_whole
from scorekeeper.game.house_rules import FORMAT, amended, as_toml
from scorekeeper.game.notation import MAX_NAME, printable
from scorekeeper.game.rules import PRESETS, STANDARD, Rules


def _saved() -> dict[str, Path]:
    return {slug(path.stem): path for path in sorted((home() / "rules").glob("*.toml"))}


def rule_names() -> list[str]:
    return list(PRESETS | _saved())


def find_rules(name: str) -> Rules:
    """A preset, house rules saved by name, or a TOML file."""
    if slug(name) in PRESETS:
        return PRESETS[slug(name)]
    path = _saved().get(slug(name), Path(name))
    if not path.suffix and len(path.parts) <= 1 and not path.is_file():
        raise Refused(
            f"There are no rules called {name[:40]!r}. Give a TOML file, or one of: {', '.join(rule_names())}."
        )
    table = read_toml(path, FORMAT)
    try:
        return amended(replace(STANDARD, name=printable(path.stem)[:MAX_NAME]), table)
    except Refused as error:
        raise Refused(f"{path}: {error}") from error


def save_rules(rules: Rules) -> Path:
    if not slug(rules.name):
        raise Refused("A name for rules needs a letter or a digit in it.")
    if slug(rules.name) in PRESETS:
        raise Refused(f"{rules.name} is a preset. Give your rules another name.")
    path = home() / "rules" / f"{slug(rules.name)}.toml"
    write_whole(path, as_toml(rules).encode())
    return path
