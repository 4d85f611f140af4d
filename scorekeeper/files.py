"""Where the app's files live, and how the small ones are read and written."""

import os
import re
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from scorekeeper.errors import Refused

MAX_TOML_BYTES = 100_000


def home() -> Path:
    """The only folder that the app writes to unasked."""
    return Path(os.environ.get("SCOREKEEPER_HOME") or user_data_path("scorekeeper", appauthor=False)).expanduser()


def bundled(name: str) -> Path:
    """A file that ships with the app: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return (package / "bundled" if (package / "bundled").is_dir() else package.parent) / name


def slug(name: str) -> str:
    """A name as it is matched and filed: `New Rules` is `new-rules`."""
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a crash or a second writer never leaves half of it."""
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"Cannot write {path}: it is not an ordinary file.")
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.write_bytes(content)
            draft.replace(path)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from error


def read_toml(path: Path, newest_format: int) -> dict[str, Any]:
    """A settings file's keys, in lower case with underscores, less its checked `format`."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_TOML_BYTES + 1)
        if len(content) > MAX_TOML_BYTES:
            raise Refused(f"{path} is too large for a settings file (at most {MAX_TOML_BYTES:,} bytes).")
        written = tomllib.loads(content.decode("utf-8-sig").replace("\u00a0", " "))
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refused(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise Refused(
            f"{path} is not valid TOML: {error}. Write words in quotes and numbers without commas."
        ) from error
    table = {slug(key).replace("-", "_"): value for key, value in written.items()}
    if len(table) < len(written):
        raise Refused(f"{path} sets one key twice, in two spellings.")
    if not table:
        raise Refused(f"{path} has no settings in it.")
    if table.pop("format", newest_format) != newest_format:
        raise Refused(f"{path} is not format {newest_format}. It may be from a newer scorekeeper.")
    return table
