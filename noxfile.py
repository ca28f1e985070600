"""The project's checks. Plain ``nox`` runs the quick ones; name any other with ``-s``."""

import os
import re
import shutil
import sys
from pathlib import Path

import nox

nox.needs_version = ">=2026.10.20"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = False
# The tests start Python many times. With this set, each start would compile every import again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

ROOT = Path(__file__).parent.resolve()
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
BENCHMARKS = sorted({file.stem for file in (ROOT / "tests/benchmarks").glob("*.py")} - {"measure"})
PYTEST = "pytest", "-n", "auto", "--dist", "worksteal"
USERS_PROGRAMS = ["westcliff.py", "whist.py", "crazy_eights/crazy_eights.py", "deck_builder.py"]
EVERYTHING = ".[fast,openspiel,rl,web]"
CRAZY_EIGHTS, HOLDEM = str(ROOT / "examples/crazy_eights"), str(ROOT / "examples/holdem")
NPX = "npx", "--yes", "--package"


def tools(group: str) -> tuple[str, ...]:
    """Return the packages of one of pyproject.toml's dependency groups."""
    return nox.project.dependency_groups(nox.project.load_toml(ROOT / "pyproject.toml"), group)


@nox.session(python=PYTHONS)
def tests(session: nox.Session) -> None:
    """Run the tests. Only the Python that runs nox takes the ones that are marked slow."""
    session.install("-e", EVERYTHING, *tools("tests"))
    own = f"{sys.version_info.major}.{sys.version_info.minor}"
    is_own = session.python == own or own not in PYTHONS
    session.run(*PYTEST, "-m", "not long" if is_own else "not long and not slow", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, format and the layers' imports."""
    session.install("-e", ".", *tools("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports")


@nox.session
def typecheck(session: nox.Session) -> None:
    """Check the source's types, strictly."""
    session.install("-e", EVERYTHING, *tools("typecheck"))
    session.run("mypy")


@nox.session(allow_parallel=True)
def docs(session: nox.Session) -> None:
    """Build the manual into docs/_build/html, and run its examples."""
    session.install("-e", EVERYTHING, CRAZY_EIGHTS, HOLDEM, *tools("docs"))
    # The builds share one fresh reading of the pages, since that is when the figures are drawn.
    sphinx = "sphinx-build", "-nqW", "-d", "docs/_build/doctrees"
    session.run(*sphinx, "-E", "-b", "html", "docs", "docs/_build/html")
    session.run(*sphinx, "-b", "doctest", "docs", "docs/_build/doctest")


def documented_extras() -> list[str]:
    """Return each extra that the README or the manual tells a reader to install."""
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "docs").glob("games/*.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    return sorted(set(re.findall(r"""pip install ["']\.\[(\w+)\]["']""", text)))


@nox.session(venv_backend="virtualenv", allow_parallel=True)
def package(session: nox.Session) -> None:
    """Install a wheel, each extra and a git URL, and use each from outside the checkout."""
    session.install(*tools("package"))
    scratch = Path(session.create_tmp()).resolve()
    shutil.rmtree(scratch)
    session.run("python", "-m", "build", "--outdir", str(scratch), silent=True)
    [wheel] = scratch.glob("*.whl")
    session.install(str(wheel), CRAZY_EIGHTS, HOLDEM)
    session.chdir(scratch)
    shutil.copy(ROOT / "tests/serving.py", scratch)
    (scratch / "pytest.ini").write_text("[pytest]\npythonpath = .\n")
    pytest = "pytest", "-q", "-c", "pytest.ini", "--noconftest"
    bare = str(ROOT / "tests/installed/test_installed.py")
    session.run(*pytest, bare)
    for extra in documented_extras():  # each alone, so that none can lean on another
        programs = scratch / extra / ("Scripts" if sys.platform == "win32" else "bin")
        python = str(programs / "python")
        session.run("python", "-m", "venv", extra)
        install = "-m", "pip", "install", "-q", f"{ROOT}[{extra}]", "pytest"
        session.run(python, *install, external=True)
        its_job = str(ROOT / f"tests/installed/test_installed_{extra}.py")
        session.run(python, "-m", *pytest, its_job, external=True)
    session.install(f"{wheel}[web]")  # whose types the user's project uses
    shutil.copy(ROOT / "tests/static_types/user_project.py", scratch)
    session.run("mypy", "--strict", "--config-file=", "user_project.py")
    readme = "".join(re.findall(r"(?s)```pycon\n(.*?)```", (ROOT / "README.md").read_text("utf-8")))
    Path("readme.py").write_text("\n".join(re.findall(r"(?m)^[>.]{3} (.*)", readme)), "utf-8")
    examples = [shutil.copy(ROOT / "examples" / name, scratch) for name in USERS_PROGRAMS]
    session.run("pyright", "user_project.py", "readme.py", *examples)
    if (ROOT / ".git").exists() and shutil.which("git"):
        session.install("--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
        web = str(ROOT / "tests/installed/test_installed_web.py")
        session.run(*pytest, bare, web, "-k", "main_job or transcripts or served")


@nox.session(default=False)
def long(session: nox.Session) -> None:
    """Run the long statistical tests, and the comparisons with other programs."""
    session.install("-e", EVERYTHING, *tools("tests"), *tools("rivals"))
    session.run(*PYTEST, "-m", "long", "tests", *session.posargs)


@nox.session(default=False)
def browser(session: nox.Session) -> None:
    """Check the page's JavaScript with Node.js, and play in Chromium, Firefox and WebKitGTK."""
    session.install("-e", EVERYTHING, *tools("browser"))
    biome = "biome", "check", "--error-on-warnings", "--config-path", "tests/browser/biome.json"
    session.run(*NPX, "@biomejs/biome@2.6.11", *biome, "cardkit/web/page", external=True)
    session.run(*NPX, "typescript@7.1.2", "tsc", "-p", "tests/browser", external=True)
    session.run(*PYTEST, "tests/browser", *session.posargs)


@nox.session(default=False)
def coverage(session: nox.Session) -> None:
    """Require that the quick tests cover 90% of the branches, without the property tests."""
    session.install("-e", EVERYTHING, *tools("tests"))
    session.run(*PYTEST, "-m", "not long and not slow and not hypothesis", "--cov")


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Print speed and memory ratios. Name any of the benchmarks after ``--``."""
    session.install(EVERYTHING, CRAZY_EIGHTS, HOLDEM, *tools("rivals"))
    for name in session.posargs or BENCHMARKS:
        session.run("python", f"tests/benchmarks/{name}.py")


@nox.session(default=False)
def winnability(session: nox.Session) -> None:
    """Measure the solving guide's table of winnability again. It takes about half an hour."""
    session.install(".[fast]")
    session.run("python", "docs/measure_winnability.py", *session.posargs)
