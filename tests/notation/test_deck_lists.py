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


@pytest.mark.parametrize(
    "text",
    [
        "20 Lands\n20 Marsh\n4 Creatures\n4 Heron",
        "24 Main deck\n20 LANDS\n20 Marsh\n\n4 INSTANTS and SORC.\n4 Heron\n\n3 Sideboard\n3 Eel",
        "20 Marsh\n4 Heron\n24 cards",
        "1 Commander\n1 Eel\n4 Other spells\n4 Heron\nLands\n20 Marsh",
        "1 Eel *CMDR*\n20 Marsh *F*\n4 Heron",
        "1 Eel (AAA) 3 *F* *CMDR*\n20 Marsh #lands\n4 Heron\n1 Reed # !Commander",
        "12 [AAA:12] Marsh\n8 [BBB#3] Marsh\n4 [] Heron\nSB: 2 [AAA] Eel",
        "12 Marsh <266> [AAA] (F)\n8 Marsh [BBB]\n3 Heron|AAA|1\n1 Heron (plst) AAA-17",
        "1x Eel (aaa) 1 [Commander{top}]\n20x Marsh (aaa) 2 *F* [Land] ^Have,#37d67a^\n"
        "1x Reed (aaa) 3 [Maybeboard{noDeck}{noPrice},Ramp]\n4x Heron [Tokens]\n"
        "2x Pike [Sideboard]\n1x Carp [Wishes{noDeck}]",
        "Count,Name,Category\n1,Eel,Commander\n20,[AAA:1] Marsh,Land\n4,Heron,\n1,Pike *CMDR*,",
    ],
)
def test_headings_with_counts_marks_and_set_codes_are_not_cards_or_names(text):
    assert parse_deck_list(text) == {"Marsh": 20, "Heron": 4}


@pytest.mark.parametrize(
    "counts",
    [
        {"Lands": 24, "Spells": 36},
        {"Snatch (red)": 3, "Snatch (blue)": 3, "Agent #7": 1, "Suit (Used)": 1, "Land Tax": 2},
        {"Marsh": 8, "Heron": 4, "Eel": 4},
    ],
)
def test_a_name_that_only_looks_like_more_is_kept(counts):
    assert parse_deck_list("\n".join(f"{n} {name}" for name, n in counts.items())) == counts


def test_the_counts_make_a_deck():
    assert Deck.from_counts(parse_deck_list(ARENA)).cards_left == 60


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 Heron\nMarsh", "line 2, 'Marsh': expected a count and a name"),
        ("20 Lands\n19 Marsh", "line 1.*add up to 19.*heading or a card"),
        ("4 Heron\n2 Tokens\n4 Marsh", "line 2.*heading or a card"),
        ("6 Ramp\n4 Eel\n2 Pike\n8 Draw\n4 Heron\n4 Reed", "line 1.*heading or a card"),
        ("4 Heron\n1 Eel [Ramp,Maybeboard{noDeck}]", "line 2.*if not, remove the line"),
        ("4 Heron\n1 Eel (from my sideboard)", "line 2.*if not, remove the line"),
        ("4 Heron *PROXY*", "line 1.*cannot tell if this card"),
        ("3 Snatch [Red]\n3 Snatch [Blue]", "line 2.*another tag"),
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
