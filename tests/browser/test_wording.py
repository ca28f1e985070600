"""The words that the server sends to the page."""

from cardkit.web._wording import for_players, readable

TEN = "10♦\ufe0e"


def test_sentences_get_symbols_and_all_that_is_sent_back_or_typed_stays():
    card, chat = {"text": "TD", "face": "T♦"}, [{"name": "Ann", "text": "TD!"}]
    scene = {"piles": [{"label": "On TD", "cards": [card]}], "notes": [{"seat": 0, "text": "TD"}]}
    view = for_players(
        scene
        | {"moves": [{"text": "play TD", "label": "play TD"}], "chosen": "play TD", "chat": chat}
        | {"news": ["You play TD."], "moments": [scene | {"text": "TD wins"}], "prompt": None}
    )
    assert view["moves"] == [{"text": "play TD", "label": f"play {TEN}"}]
    assert (view["chosen"], view["chat"], view["prompt"]) == ("play TD", chat, None)
    assert (view["news"], view["moments"][0]["text"]) == ([f"You play {TEN}."], f"{TEN} wins")
    for shown in view, view["moments"][0]:
        assert shown["piles"] == [{"label": f"On {TEN}", "cards": [card]}]
        assert shown["notes"] == [{"seat": 0, "text": TEN}]


def test_a_name_is_no_card_and_cannot_turn_its_sentence_round():
    assert readable("Big TD (2) plays TD.", ("Big TD (2)", "")) == f"Big TD (2) plays {TEN}."
    assert readable("שרה 3, Ann 5", ("שרה", "Ann")) == "\u2068שרה\u2069 3, Ann 5"
