import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import (
    ArgumentError,
    BoardError,
    Card,
    CardTextError,
    Deck,
    IllegalMoveError,
    Rank,
    Session,
    Suit,
    WrongDeckError,
    load_game,
    parse_card,
    parse_cards,
)
from cardkit._notation.card_text import arrange, cards_and_words
from programs import DATA

ALL = list(Deck.standard(jokers=2))
TENS = "TH th 10h 10H HT h10 T♥ 10♡ ♥10 10♥\ufe0f 🂺".split()  # noqa: SIM905


@pytest.mark.parametrize("text", [*TENS, "ten of hearts", " Ten  OF\u00a0Hearts ", "10 of hearts"])
def test_every_spelling_of_a_card(text):
    assert parse_card(text) == Card(Rank.TEN, Suit.HEARTS)


@given(
    st.lists(st.sampled_from(ALL)),
    st.sampled_from(["", "symbol", "glyph", "name"]),
    st.sampled_from([" ", ",", ";;", " , ", "\r\n", "\t", "\u3000", "\u00a0", ""]),
    st.sampled_from([str, str.upper, str.lower]),
)
def test_the_parser_reads_its_own_output(cards, style, separator, case):
    separator = separator or " " * (style == "name")
    assert parse_cards(case(separator.join(format(card, style) for card in cards))) == cards


@given(st.text() | st.binary())
def test_any_input_is_read_or_refused_clearly(text):
    try:
        cards = parse_cards(text)
    except CardTextError:
        return
    assert set(cards) <= set(ALL)


@pytest.mark.parametrize("junk", ["Asx", "1H", "11S", "A", "10", "ace", "AS-KD", "00H", "A\0S"])
def test_junk_is_refused_with_its_token_and_place(junk):
    with pytest.raises(CardTextError) as error:
        parse_cards(f"2C\n3C {junk} 4C")
    assert f"{junk!r} (card 3, at line 2, column 4)" in str(error.value)


@pytest.mark.parametrize("knight", "\U0001f0ac\U0001f0bc\U0001f0cc\U0001f0dc")
def test_the_knight_is_refused(knight):
    with pytest.raises(CardTextError, match="knight"):
        parse_card(knight)


@pytest.mark.parametrize("text", ["", "AS KD", "AsKd"])
def test_parse_card_wants_exactly_one(text):
    with pytest.raises(CardTextError, match="expected one card"):
        parse_card(text)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_as_people_save_them(encoding, newline):
    text = newline.join(["# Zoë's deck, 2C", "", "AS, KD#first two", "  10h;", ""])
    assert parse_cards(text.encode(encoding)) == parse_cards("AS KD TH")


def test_marks_and_stray_bytes_do_not_change_the_encoding():
    assert parse_cards(codecs.BOM_UTF16_BE + "A♠".encode("utf-16-be")) == parse_cards("AS")
    assert parse_cards("AS\n".encode("utf-8-sig") * 2) == parse_cards("AS AS")
    with pytest.raises(CardTextError, match=r"'KD\\x00' \(card 3"):
        parse_cards(b"AS 2S KD\0 3S")


def test_a_windows_code_page_may_hold_quotes_spaces_and_accents():
    assert parse_cards("“AS”\xa0KD".encode("cp1252")) == parse_cards("AS KD")
    cards = ["König", "Épée", "Bär", "Bör"]
    assert parse_cards("épée, König".encode("cp1252"), among=cards) == ["Épée", "König"]
    with pytest.raises(CardTextError):
        parse_cards("Bär".encode("cp1252"), among=cards)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("7\u0441", "CYRILLIC SMALL LETTER ES"),
        ("\u041a♠", "CYRILLIC CAPITAL LETTER KA"),
        ("\u0391S", "GREEK CAPITAL LETTER ALPHA"),
        ("\uff17H", "FULLWIDTH DIGIT SEVEN"),
    ],
)
def test_a_letter_that_only_looks_right_is_named(text, name):
    with pytest.raises(CardTextError, match=name):
        parse_card(text)
    with pytest.raises(BoardError, match=name):
        Session(load_game("freecell"), board=text)
    with pytest.raises(IllegalMoveError, match=name):
        Session(load_game("freecell")).play(f"{text} to cell")


def test_oversized_or_mistyped_input_is_refused():
    with pytest.raises(CardTextError, match="1 MB"):
        parse_cards("AS " * 400_000)
    with pytest.raises(ArgumentError, match="text or bytes"):
        parse_cards(["AS"])


def test_other_cards_are_read_by_their_text():
    uno = ["Wild", "Wild Draw 4", "Red 7", "#1", "a,b", "x", "X"]
    assert parse_cards("wild draw 4 WILD, red  7 #1 a,b x X # end", among=uno) == [
        "Wild Draw 4", "Wild", "Red 7", "#1", "a,b", "x", "X",
    ]  # fmt: skip
    assert parse_cards("0 3,021", among=range(4)) == [0, 3, 0, 2, 1]


def test_numbers_that_could_be_split_two_ways_are_not_run_together():
    assert parse_cards("10 1 0", among=range(11)) == [10, 1, 0]
    with pytest.raises(CardTextError, match="'101'"):
        parse_cards("101", among=range(11))


def test_among_refuses_other_cards_and_ambiguous_ones():
    with pytest.raises(CardTextError, match=r"RJ \(card 2\) is not one"):
        parse_cards("AS RJ", among=Deck.standard())
    with pytest.raises(CardTextError, match="two unequal"):
        parse_cards("1", among=[1, "1"])


def test_a_wrong_deck_is_refused_with_its_missing_and_extra_cards():
    text = str(Deck.standard()).replace("AS", "KD").replace("2C", "RJ")
    with pytest.raises(WrongDeckError, match="missing: 2C AS; extra: RJ KD"):
        arrange(Deck.standard(), text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("0S,0D", "TS TD"),
        ("X1,X2", "BJ RJ"),
        ("[Qc 7d 3s] [Jh]", "QC 7D 3S JH"),
        ("[ Qc, 7d ]", "QC 7D"),
        ("['H4', 'SK']", "4H KS"),
        ('["4H", "10D"]', "4H TD"),
        ("('ace of spades', “2c”)", "AS 2C"),
    ],
)
def test_cards_as_other_programs_write_them(text, cards):
    assert " ".join(map(str, parse_cards(text))) == cards


def test_a_cards_own_text_may_hold_brackets_and_quotes():
    cards = ["[Skip]", "Jack's (big) hat", "Skip"]
    assert parse_cards("[skip] 'Skip' jack's (big) hat", among=cards) == [*cards[::2], cards[1]]


def test_a_deck_may_be_a_list_of_texts():
    cards = list(Deck.standard())[::-1]
    assert list(arrange(Deck.standard(), [f"{card:name}" for card in cards])) == cards
    with pytest.raises(WrongDeckError) as refusal:
        arrange(Deck.standard(), ["x" * 1_000_000, *cards[1:]])
    assert len(str(refusal.value)) < 200


def test_a_rank_and_a_suit_as_two_words_are_a_card_in_a_list_but_not_in_a_move():
    saved = (DATA / "inputs/rank-suit-words.txt").read_bytes()
    assert parse_cards(saved) == parse_cards("AH TS JC")
    assert cards_and_words("bid 3 hearts") == ["bid", "3", "hearts"]
    assert parse_cards("2 Hearts", among=["2", "Hearts"]) == ["2", "Hearts"]
