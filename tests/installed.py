"""Installs the app afresh outside the checkout, and uses it. Takes what to install; by default a newly built wheel."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.helpers import ROOT, SAMPLES, samples
from tests.terminal import Terminal


def check(scratch, wanted):
    if not wanted:
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", scratch, ROOT], check=True)
        wanted = list(scratch.glob("*.whl"))
    subprocess.run([sys.executable, "-m", "venv", scratch / "env"], check=True)
    subprocess.run([scratch / "env/bin/pip", "install", "-q", "--no-compile", *wanted], check=True)
    os.environ["SCOREKEEPER_HOME"] = str(scratch / "home")
    installed = {"command": [str(scratch / "env/bin/scorekeeper")], "cwd": scratch}
    with Terminal("read", SAMPLES / samples()[0]["file"], size=(200, 24), **installed) as terminal:
        terminal.expect(" ".join(map(str, samples()[0]["values"])))
    with Terminal("demo", **installed) as terminal:
        terminal.expect("1 1 1 3 4 6")
    with Terminal("play", "Ann", "--target", 1000, **installed) as terminal:
        terminal.expect("Ann's turn")
        terminal.send("111234b")
        terminal.expect("Ann wins")
    with Terminal("scorecard", "--format", "html", **installed) as terminal:
        assert terminal.finish() == 0 and b"</html>" in terminal.output


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder), sys.argv[1:])
    print("The installed app reads, plays and exports.")
