import sys
from fractions import Fraction
from typing import Annotated, Literal, NewType

import attrs
import pytest

from cardkit import OptionError
from cardkit._protocol.options import configure

ANNOTATIONS = [Literal[1, 3], "Literal[1, 3]", Annotated[Literal[1, 3], ""], NewType("Count", int)]
if sys.version_info >= (3, 12):
    exec("type Draw = Literal[1, 3]; ANNOTATIONS += [Draw, Draw | None, 'Draw']")


def with_options(annotations, **defaults):
    return attrs.frozen(type("Game", (), {"__annotations__": annotations, **defaults}))


@pytest.mark.parametrize("annotation", ANNOTATIONS, ids=str)
def test_an_option_is_converted_or_refused_whatever_the_other_annotations(annotation):
    game = with_options({"draw": annotation, "other": "Nowhere"}, draw=attrs.Factory(int), other=0)
    assert configure(game, "game", {"draw": "3", "other": "4"}) == game(3, 4)
    with pytest.raises(OptionError, match="draw must be"):
        configure(game, "game", {"draw": "junk"})


@pytest.mark.parametrize("annotation", [Fraction, list[int], Fraction | None], ids=str)
def test_text_is_not_left_in_an_option_of_another_type(annotation):
    with pytest.raises(OptionError, match="odds cannot be the text '3/2'"):
        configure(with_options({"odds": annotation}), "game", {"odds": "3/2"})
    game = with_options({"odds": annotation}, odds=attrs.field(converter=Fraction))
    assert configure(game, "game", {"odds": "3/2"}).odds == 1.5
