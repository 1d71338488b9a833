import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner
from filelock import FileLock, Timeout
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import simkit
from simkit import games
from simkit.cli.main import cli
from tests.helpers import ROOT, python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_only_the_games_package_names_a_game():
    names = [name.replace("-", "[-_ ]") for name in games.names()]
    pattern = re.compile(rf"\b({'|'.join(names)})\b", re.IGNORECASE)
    outside = [
        path for path in (ROOT / "simkit").rglob("*.py") if "games" not in path.relative_to(ROOT).parts
    ]
    assert len(outside) > 20
    assert [path for path in outside if pattern.search(path.read_text())] == []


def test_a_star_import_hides_no_built_in():
    scope = {}
    exec("from simkit import *", scope)
    assert "run" in scope
    assert "list" not in scope


@pytest.mark.parametrize("game", games.names())
def test_a_games_page_names_each_setting_and_policy(game):
    page, described = (ROOT / "docs" / "games" / f"{game}.md").read_text(), simkit.describe(game)
    settings = {key.partition(".")[0] for key in described.settings["setting"]} - {
        "max_turns",
        "max_decisions",
    }
    policies = set(described.policies["policy"]) - {"random", "search", "learned"}
    assert [name for name in settings | policies if f"`{name}" not in page] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_links_between_pages_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text())]
    assert links
    broken = []
    for page, link in links:
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append((page.name, link))
    assert broken == []


def test_every_make_target_in_the_docs_exists():
    named = set()
    for page in PAGES:
        named.update(re.findall(r"`make ([a-z-]+)(?=`| [A-Z])", page.read_text()))
        named.update(re.findall(r"(?m)^make ([a-z-]+)", "".join(blocks(page, "sh"))))
    assert "test" in named
    assert named <= set(re.findall(r"(?m)^([a-z-]+):", (ROOT / "Makefile").read_text()))


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def commands_in(page):
    return [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("simkit ")]


def save_files_shown(page, folder):
    """The reader is told to save a block by a sentence that ends in the file's name and a colon."""
    shown = r"Save\s[^`]*\sas\s+`([\w.]+)`:\n\n```\w+\n(.*?)```"
    for name, text in re.findall(shown, page.read_text(), re.DOTALL | re.IGNORECASE):
        (folder / name).write_text(text)


def assert_output_shown_was_printed(page, printed):
    for block in blocks(page, "text"):
        assert " ".join(block.split()) in " ".join(printed.split()), (block, printed)


def run_as_shown(line):
    """A comment after a command is something that it must print."""
    done = CliRunner().invoke(cli, shlex.split(line, comments=True)[1:], catch_exceptions=False)
    assert done.exit_code == 0, (line, done.output)
    assert len(done.stdout.splitlines()) >= 2, line
    assert not re.search(r"\b(nan|None|PARTIAL|FAILED)\b|Warning", done.output), (line, done.output)
    assert line.partition("  # ")[2].strip() in " ".join(done.stdout.split()), (line, done.stdout)
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if (commands_in(page) or blocks(page, "python")) and page.name != "tutorial.md"],
    ids=lambda page: page.name,
)
def test_the_examples_in_the_docs_run_and_print_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_files_shown(page, tmp_path)
    printed = "".join(run_as_shown(line) for line in commands_in(page))
    if page.parent.name == "guides":
        assert_output_shown_was_printed(page, printed)
    if code := "\n".join(blocks(page, "python")):
        (tmp_path / "example.py").write_text(code)
        done = python("-W", "error::UserWarning", "example.py", cwd=tmp_path, MPLBACKEND="agg")
        assert done.returncode == 0, done.stderr
        assert len(done.stdout.splitlines()) >= code.count("print(") > 0


@pytest.mark.release
def test_the_readme_opens_with_a_finding_that_its_command_prints(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "README.md"
    (line,) = re.findall(r"(?m)^    (simkit .*)", page.read_text())
    assert_output_shown_was_printed(page, run_as_shown(line))


def assert_each_new_game_leads_to_a_verdict(command, folder):
    """By the command that `new` offers. A new policy takes every seat, since only then are seats judged."""
    (folder / "cards.csv").write_text("name,copies,cost\nFarmer,20,1\nDragon,9,4\n")
    for form in ("plain", "own --cards cards.csv", "copy --from fenland", "bot --policy-for pig"):
        written = subprocess.run([command, "new", *form.split()], cwd=folder, capture_output=True, text=True)
        (offered,) = re.findall(r"simkit (run .*)", written.stdout)
        arguments = [command, *shlex.split(offered.removesuffix(" --policy default")), "--games", "1000"]
        done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0 and "Verdict" in done.stdout, (form, done.stdout, done.stderr)


def assert_the_studio_serves_its_page(command, folder):
    with subprocess.Popen(
        [command, "studio", "pig", "--no-browser"], cwd=folder, stderr=subprocess.PIPE, text=True
    ) as studio:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", studio.stderr.readline())[0]
            direct = build_opener(ProxyHandler({}))
            assert b"Playtests" in direct.open(address).read()
            assert b"playthroughs" in direct.open(urljoin(address, "static/play.js")).read()
        finally:
            studio.terminate()


@pytest.mark.release
def test_the_newest_python_and_numba_play_the_same_games(tmp_path):
    """It goes past the Numba that pyproject.toml allows, so a failure is notice that the next needs work."""
    tools = tmp_path / "venv" / "bin"
    newest = os.environ.get("NEWEST_PYTHON") or next(
        filter(None, (shutil.which(f"python3.{minor}") for minor in range(20, 10, -1)))
    )
    subprocess.run([newest, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tools / "pip", "install", "--quiet", ROOT], check=True)
    subprocess.run([tools / "pip", "install", "--quiet", "--upgrade", "--pre", "numba"], check=True)
    for game, policy in (("wild-vikings", "default"), ("charter", "learned:decisions=20k,learners=1")):
        printed = subprocess.check_output(
            [tools / "simkit", "run", game, "--policy", policy, "--games", "200", "--json"], cwd=tmp_path
        )
        assert json.loads(printed)["digest"] == simkit.run(game, policy=policy, games=200).to_dict()["digest"]


def lowest_allowed(*extras):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    texts = project["dependencies"] + [
        text for name in extras for text in project["optional-dependencies"][name]
    ]
    pins = set()
    for requirement in map(Requirement, texts):
        bounds = [each.version for each in requirement.specifier if each.operator == ">="]
        assert bounds, f"{requirement.name} has no lower bound"
        pins.add(f"{requirement.name}=={bounds[0]}")
    return sorted(pins)


def test_each_dependency_has_one_lower_bound():
    names = [
        pin.partition("==")[0] for pin in lowest_allowed("pettingzoo", "cluster", "test", "lint", "bench")
    ]
    assert "numpy" in names
    assert len(names) == len(set(names))


def test_a_lock_holds_though_its_file_was_pruned_while_it_was_being_taken(tmp_path, monkeypatch):
    """The cache relies on this, and it sets filelock's lower bound."""
    fcntl = pytest.importorskip("fcntl")
    path, flock = tmp_path / "code.lock", fcntl.flock

    def prune_first(*arguments):
        monkeypatch.setattr(fcntl, "flock", flock)
        path.unlink()
        flock(*arguments)

    monkeypatch.setattr(fcntl, "flock", prune_first)
    with FileLock(path, timeout=60), pytest.raises(Timeout):
        FileLock(path, timeout=0).acquire()
    assert path.exists()


@pytest.mark.release
def test_make_run_and_make_test_pass_with_the_lowest_dependencies_allowed(tmp_path, monkeypatch):
    for name in ("PYTHONPATH", "MAKEFLAGS", "TESTS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))
    copy, pins = tmp_path / "project", lowest_allowed("pettingzoo", "cluster", "test")
    left_out = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "results")
    shutil.copytree(ROOT, copy, ignore=left_out)
    (tmp_path / "lowest.txt").write_text("\n".join(pins))
    monkeypatch.setenv("PIP_CONSTRAINT", str(tmp_path / "lowest.txt"))

    def call(*command):
        done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-10_000:] + done.stderr[-10_000:]
        return done.stdout

    assert "Verdict: balanced" in call("make", "run", f"PYTHON={sys.executable}")
    assert " passed" in call("make", "test")
    installed = json.loads(call(".venv/bin/pip", "list", "--format", "json"))
    versions = {canonicalize_name(each["name"]): each["version"] for each in installed}
    assert [str(pin) for pin in map(Requirement, pins) if versions[pin.name] not in pin.specifier] == []


@pytest.mark.slow
def test_it_runs_outside_the_checkout_from_a_wheel_and_from_a_git_url(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each call compiles every library again
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))
    tools = tmp_path / "venv" / "bin"

    def call(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    call(sys.executable, "-m", "venv", "venv")
    call(tools / "pip", "wheel", "--no-deps", "--wheel-dir", "dist", ROOT)
    for source in (next((tmp_path / "dist").glob("simkit_balance-*.whl")), f"git+{ROOT.as_uri()}"):
        call(tools / "pip", "install", "--no-compile", source)
        assert Path(
            call(tools / "python", "-c", "import simkit; print(simkit.__file__)").strip()
        ).is_relative_to(tmp_path)
        assert "Verdict: balanced" in call(
            tools / "simkit", "run", "wild-vikings", "--out", "result", "--keep-games"
        )
        for game in games.names():
            assert game in call(tools / "simkit", "describe", game)
        assert "policy.txt" in call(
            tools / "simkit", "learn", "pig", "--decisions", "20k", "--against", "hold", "--out", "player"
        )
        assert_the_studio_serves_its_page(tools / "simkit", tmp_path)
        assert_each_new_game_leads_to_a_verdict(tools / "simkit", Path(mkdtemp(dir=tmp_path)))
        call(tools / "pip", "uninstall", "--yes", "simkit-balance")


@pytest.mark.slow
def test_the_tutorial_leads_to_the_verdicts_that_it_states(tmp_path):
    page, printed = ROOT / "docs/guides/tutorial.md", ""
    save_files_shown(page, tmp_path)
    assert (tmp_path / "dive.py").read_text().count("\n") < 100
    for line in commands_in(page):
        done = python("-m", *shlex.split(line, comments=True), cwd=tmp_path)
        assert done.returncode == 0, (line, done.stdout, done.stderr)
        assert line.partition("# ")[2] in done.stdout
        printed += done.stdout
    assert_output_shown_was_printed(page, printed)
    assert sum("# Verdict" in line for line in commands_in(page)) == 2
