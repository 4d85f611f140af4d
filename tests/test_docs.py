"""The manual's examples are run, and its links followed."""

import re
import shlex

import pytest

from scorekeeper.store.rule_files import find_rules
from tests.helpers import ROOT, run
from tests.terminal import Terminal

PAGES = [*ROOT.glob("*.md"), *(page for page in ROOT.glob("*/*.md") if not page.parent.name.startswith("."))]
README = (ROOT / "README.md").read_text("utf-8")


def blocks(language):
    return [block for page in PAGES for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)]


@pytest.mark.parametrize("example", [each for block in blocks("console") for each in block.split("$ ")[1:]])
def test_examples_print_what_they_show(example):
    command, _, shown = example.partition("\n")
    assert run(*shlex.split(command)[1:], cwd=ROOT).stdout.startswith(shown)


@pytest.mark.parametrize("arguments", re.findall(r"\.venv/bin/scorekeeper\b([\w ]*)(?:#|$)", README, re.M))
def test_the_readme_starts_the_app(arguments):
    with Terminal(*arguments.split()) as terminal:
        terminal.expect("Farkle")


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^\.venv/bin/pip .*pytest$", README, re.M)
    assert command.replace(" && ", "\n") in (ROOT / ".ci/run").read_text()


def test_the_house_rules_example_loads(tmp_path):
    (tmp_path / "ours.toml").write_text(blocks("toml")[0])
    assert find_rules(str(tmp_path / "ours.toml")).three_pairs == 750


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
