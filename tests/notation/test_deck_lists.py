"""Deck lists, as builders export them and people type them."""

import pytest

from cardkit import ArgumentError, CardTextError, Deck, parse_deck_list

DECK = {"Mossy Vale": 24, "Tarn, Keeper of Reeds": 4, "Ébb // Flow": 32}
PLAIN = "24 Mossy Vale\n4 Tarn, Keeper of Reeds\n32 Ébb // Flow\n"
ARENA = (
    "About\nName Reeds\n\nCompanion\n1 Heron (AAA) 1\n\nDeck\n20 Mossy Vale (AAA) 266\n"
    "4 Mossy Vale (B2B) 12a *F*\n4 Tarn, Keeper of Reeds (AAA) 17\n32 Ébb // Flow (BBB) 227\n\n"
    "Sideboard\n3 Cold Morning (AAA) 9\n"
)
CSV = (
    'Name,Qty,Board\nMossy Vale,24,main\n"Tarn, Keeper of Reeds",4,main\nÉbb // Flow,32,Main\n'
    "Cold Morning,3,side\n"
)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        ARENA,
        CSV,
        f"{PLAIN}\n3 Cold Morning\n1 Mossy Vale\n\n",
        f"{PLAIN}SB: 3 Cold Morning",
        f"// Reeds\n{PLAIN}\n// Sideboard (3)\nCreatures\n3 Cold Morning",
        "Lands (24)\n24x Mossy Vale\n\nSpells:\n4 x Tarn, Keeper of Reeds\n32X  Ébb // Flow ",
        '24\tMossy Vale\n"4"\t"Tarn, Keeper of Reeds"\n32\tE\u0301bb //\xa0Flow\t',
        "Reeds\n\nCount;Card Name;Category\n24;Mossy Vale;Land\n;;\n4.0;Tarn, Keeper of Reeds;\n"
        "32;Ébb // Flow;\n3;Cold Morning;Sideboard",
    ],
)
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16"])
def test_each_form_gives_the_main_deck(text, encoding):
    saved = text.replace("\n", "\r\n").encode(encoding) if encoding else text
    assert parse_deck_list(saved) == DECK


def test_the_counts_make_a_deck():
    assert Deck.from_counts(parse_deck_list(ARENA)).cards_left == 60


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 Heron\nMarsh", "line 2, 'Marsh': expected a count and a name"),
        ("4 Heron\n-2 Marsh", "line 2.*expected a count"),
        ("#DIV/0!\tHeron\n4\tMarsh", "line 1.*expected a count"),
        ("45 Heron\n\n15 Marsh", "line 3.*cannot tell if a sideboard starts"),
        ("60 Heron\n\n4 Marsh\n\n3 Reed", "line 5.*cannot tell if a sideboard starts"),
        ("60 Heron\n# my sideboard\n4 Marsh", "line 2.*cannot tell if a sideboard starts"),
        ("Commander\n1 Heron\n\n99 Marsh", "line 4.*main deck starts"),
        ("4\tHeron\tAAA", "line 1.*needs a header"),
        ("9999999 Heron", "line 1.*below a million"),
        ("Count,Name\n4,Tarn, Keeper", "line 2.*more cells"),
        ("Count,Name\nfour,Heron", "line 2.*whole number"),
        ("Count,Name\n4,", "line 2.*no name"),
        ('Count,Name\n4,"Heron', "line 2.*not valid CSV"),
        ("Count,Name,Board\n4,Heron,spare", "line 2.*'spare'"),
        (PLAIN.encode("cp1252"), "line 3.*UTF-8"),
        ("Sideboard\n4 Heron", "no cards"),
        ("Count,Name\n", "no cards"),
        ("", "no cards"),
        pytest.param("4 " + "a" * 20_000, "line 1.*at most 10,000", id="a long line"),
        pytest.param("1 a\n" * 300_000, "at most 1,000,000", id="a long list"),
    ],
)
def test_bad_input_names_the_line(text, message):
    with pytest.raises(CardTextError, match=message):
        parse_deck_list(text)


def test_a_path_is_not_a_list(tmp_path):
    with pytest.raises(ArgumentError, match="text or bytes"):
        parse_deck_list(tmp_path)
