"""Commands that open the scorepad."""

import gc
import os
import sys
import threading
import time
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

import typer

from scorekeeper.camera.sources import Source, find_source, remembered
from scorekeeper.errors import Refused
from scorekeeper.files import bundled
from scorekeeper.game.house_rules import amended
from scorekeeper.game.log import Game
from scorekeeper.game.rules import STANDARD
from scorekeeper.store.rule_files import find_rules

from .common import complain, named_or_last_camera, open_store, silence_native_libraries

if TYPE_CHECKING:
    from scorekeeper.store.games import Store
    from scorekeeper.tui.app import Launch

Camera = Annotated[str, typer.Option(metavar="off|INDEX|NAME|FILE|URL", help="By default, as you last left it.")]
QUIT_SECONDS = 0.3


def _source(store: "Store", camera: str) -> Source | None:
    if not camera:
        settings = store.settings()
        return remembered(settings.camera) if settings.camera_on and settings.camera else None
    return None if camera.strip().lower() == "off" else find_source(camera)


def _load_screens() -> None:
    if not sys.stdin.isatty():
        raise Refused("The scorepad needs a terminal.")
    # What is imported never becomes garbage. Sweeping it would slow the start, and later hold up a key for 70 ms.
    gc.disable()
    import_module("scorekeeper.tui.app")
    gc.freeze()
    gc.enable()


def _run(store: "Store", launch: "Launch") -> None:
    from scorekeeper.tui.app import Scorekeeper

    app = Scorekeeper(store, launch)
    app.run()
    deadline = time.monotonic() + QUIT_SECONDS
    workers = [thread for thread in threading.enumerate() if thread.name in ("camera", "coach")]
    for thread in workers:
        thread.join(max(0, deadline - time.monotonic()))
    if any(thread.is_alive() for thread in workers):
        # A thread still inside OpenCV would abort the interpreter's shutdown. Every move is already on disk.
        if store.warning:
            complain(store.warning)
        os._exit(app.return_code or 0)
    raise typer.Exit(app.return_code or 0)


def resume(
    context: typer.Context,
    camera: Camera = "",
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Keep score at Farkle, with or without a camera. With no command, return to the unfinished game."""
    if version:
        from importlib.metadata import version as installed

        print(f"scorekeeper {installed('scorekeeper')}")
    elif context.invoked_subcommand is None:
        play(camera=camera)
    elif camera:
        raise Refused(f"Put --camera after `{context.invoked_subcommand}`.")


def play(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="The players, in order.")] = None,
    rules: Annotated[str, typer.Option(metavar="R", help="A preset, saved house rules, or a TOML file.")] = "",
    target: Annotated[str, typer.Option(metavar="N", help="Play to this total.")] = "",
    camera: Camera = "",
) -> None:
    """Start a game, or with no names return to the unfinished one."""
    silence_native_libraries()
    in_force = amended(find_rules(rules or "standard"), {"target": target} if target else {})
    game = Game(in_force, names) if names else None
    with open_store() as store:
        source = _source(store, camera)
        _load_screens()
        from scorekeeper.tui.app import Launch

        record = store.add(game) if game else None if rules or target else store.unfinished()
        _run(store, Launch(record, source, in_force if rules or target else None))


def demo() -> None:
    """Play along with rendered footage, through the real camera path. Nothing is saved."""
    silence_native_libraries()
    _load_screens()
    from scorekeeper.store.games import Store
    from scorekeeper.tui.app import Launch

    store, footage = Store(None), Source("file", str(bundled("sample_images/demo.mp4")))
    _run(store, Launch(store.add(Game(STANDARD, ["Player 1", "Player 2"])), footage))


def calibrate(
    source: Annotated[str, typer.Argument(metavar="[SOURCE]", help="By default, the camera last chosen.")] = "",
    camera: Annotated[str, typer.Option(hidden=True)] = "",
) -> None:
    """Aim a camera, and teach it your table and dice."""
    silence_native_libraries()
    with open_store() as store:
        if (found := named_or_last_camera(store, source or camera)) is None:
            raise Refused("No camera has been chosen. Name one from `scorekeeper cameras`, as in `calibrate 0`.")
        _load_screens()
        from scorekeeper.tui.app import Launch

        _run(store, Launch(source=found, calibrating=True))
