"""Arguments and wiring. Each command imports what it needs when it runs, so that none waits for another's libraries."""

import io
import sys

import typer

from scorekeeper.errors import Refused

from . import advice, camera, play, review
from .common import complain

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(play.resume)
for command in (
    *(play.play, play.demo, camera.read, camera.watch, advice.score, advice.advise, advice.rules),
    *(review.scorecard, review.history, review.stats, camera.cameras, play.calibrate, camera.doctor),
):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(app(prog_name="scorekeeper", standalone_mode=False))
    except Refused as refusal:
        complain(str(refusal))
        sys.exit(1)
    except typer.TyperException as misuse:
        complain(misuse.format_message().rstrip(".") + ". See --help.")
        sys.exit(2)
    except OSError as error:
        complain(f"{error.strerror}: {str(error.filename or 'standard output')[:200]}")
        sys.exit(1)
