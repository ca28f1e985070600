"""Sphinx's settings."""

import sys
from importlib import metadata
from pathlib import Path

sys.path[:0] = str(Path(__file__).parent), str(Path(__file__).parents[1] / "examples")

project = "cardkit"
release = metadata.version("cardkit")
extensions = [
    "figures",
    "game_pages",
    "myst_parser",
    "public_names",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.napoleon",
]
exclude_patterns = ["_build"]
default_role = "py:obj"
myst_heading_anchors = 3

html_theme = "furo"
html_title = "cardkit"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["manual.css"]

napoleon_numpy_docstring = False
autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False  # so a game does not repeat what its base class says
python_maximum_signature_line_length = 88

# The examples run in an empty folder, since some of them save games.
doctest_global_setup = """
import contextlib, tempfile
from cardkit import *
from cardkit.envs import *
from cardkit.fast import shuffled_decks
from cardkit.games.blackjack import BASIC_CHART, Chart
from cardkit.games.cribbage import count_hand
from cardkit.games.gin_rummy import least_deadwood
from cardkit.odds import *
from cardkit.patience import Patience, Rules
from cardkit.script import Fact, Must, Place
from cardkit.terminal import draw_table, parse_count, printable
from cardkit.testing import check_game
from cardkit.tricks import Rule, Trick
_scratch = contextlib.ExitStack()
_scratch.enter_context(contextlib.chdir(_scratch.enter_context(tempfile.TemporaryDirectory())))
"""
doctest_global_cleanup = "_scratch.close()"

# The manual builds offline, so other projects' names are not links. Nor are type variables.
nitpicky = True
nitpick_ignore_regex = [
    ("py:.*", r"(argparse|collections|concurrent|contextlib|enum|fractions|os|random|typing)\..*"),
    ("py:.*", r"(gymnasium|numpy)\..*"),
    ("py:class", "starlette.applications.Starlette"),
    ("py:class", r"cardkit\..*\._NumpyGenerator"),
    # Types that users are given, but never name.
    ("py:class", r"(cardkit\..*\.)?(Moves|Size|Console|Clue|PastMoment|GolfSearch)"),
    ("py:class", "AnyMove"),  # a patience's Move, or "draw" or "redeal"
    ("py:class", r"(cardkit\..*\.)?[CDFKMRSTV](_co|_contra)?"),
]
