"""Building, saving, exporting and deleting decks, with no script."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Deck
from games.rules.labmayhem.decklists import LONGEST_LIST
from games.web.decks import storage
from tests.support.tables import player
from tests.web.decks.samples import SMALL_DECK


@pytest.fixture
def build(client, kitchen):
    return lambda **fields: client.post("/decks/new", {"set": kitchen.pk, **fields})


def test_buttons_change_the_list_and_keep_what_could_not_be_read(build):
    page = build(text="2x goblin alfa\n3 Gobiln Brovo", add="Goblin Alfa")
    assert page.context["outline"].text == "3 Goblin Alfa\n3 Gobiln Brovo\n"
    assert "Did you mean Goblin Bravo" in page.text
    assert build(text="1 Goblin Alfa", remove="Goblin Alfa").context["outline"].text == ""


@pytest.mark.parametrize(("format", "most"), [("constructed", 4), ("singleton", 1)])
def test_adding_stops_at_the_formats_limit(build, format, most):
    page = build(text=f"{most} Goblin Alfa", add="Goblin Alfa", format=format)
    assert page.context["outline"].deck.size == most


def test_the_curve_and_mix_count_every_copy(build):
    outline = build(text=SMALL_DECK).context["outline"]
    assert [(bar.cost, bar.cards) for bar in outline.curve if bar.cards] == [("1", 44)]
    assert [(share.name, share.needed, share.recycled) for share in outline.mix] == [
        ("Combustion", 44, 44)
    ]


def test_an_uploaded_list_is_saved_and_exported_in_canonical_form(client, build):
    file = SimpleUploadedFile("deck.txt", SMALL_DECK.lower().replace("4 ", "4x\t").encode("utf-16"))
    saved = build(file=file, name='Pots & "pans"\n', save="")
    export = client.get(f"{saved.url}/export")
    assert export.text == SMALL_DECK
    assert export["Content-Disposition"] == 'attachment; filename="pots-pans.txt"'
    assert "Pots &amp; &quot;pans&quot;" in client.get("/decks").text


def test_an_unfinished_deck_is_saved_as_it_was_typed(client, build):
    saved = build(text="4 Goblin Alfa\r\n2 Nonesuch", name="Draft", save="")
    assert Deck.objects.get().text == "4 Goblin Alfa\n2 Nonesuch"
    assert "not legal yet" in client.get(saved.url).text


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": " "}, "Give the deck a name"),
        ({"name": "TAKEN"}, "You already have a deck called"),
        ({"text": "x" * LONGEST_LIST + "3 Goblin Golf"}, "Nothing was saved"),
        ({"file": SimpleUploadedFile("deck.docx", b"PK\x03\x04")}, "Save it as CSV or plain text"),
        ({"add": "No such\0 card"}, "There is no card"),
    ],
)
def test_a_refusal_loses_nothing(ada, build, fields, said):
    ada.decks.create(rules="labmayhem", name="Taken")
    page = build(**{"name": "Mine", "text": "3 Goblin Golf", "save": ""} | fields)
    assert said in page.text
    assert "3 Goblin Golf</textarea>" in page.text
    assert ada.decks.count() == 1


def test_there_is_a_limit_to_how_many_decks_are_kept(client, ada, build):
    many = range(storage.MOST_DECKS)
    Deck.objects.bulk_create(Deck(owner=ada, rules="labmayhem", name=str(n)) for n in many)
    assert "Delete one to make room" in build(name="One more", save="").text
    assert len(client.get("/decks?page=9").context["own"]) == 8


def test_a_deck_is_secret_even_from_staff(client, ada):
    deck = ada.decks.create(rules="labmayhem", name="Surprise", text="4 Cinder Hound")
    client.force_login(player("Ben", is_staff=True))
    for path in ("", "/export", "/delete"):
        assert client.get(f"/decks/{deck.pk}{path}").status_code == 404
    assert client.post(f"/decks/{deck.pk}/delete").status_code == 404
    assert "Surprise" not in client.get("/decks").text


def test_deleting_asks_first(client, ada):
    deck = ada.decks.create(rules="labmayhem", name="Old")
    assert "Delete “Old”?" in client.get(f"/decks/{deck.pk}/delete").text
    assert ada.decks.exists()
    client.post(f"/decks/{deck.pk}/delete")
    assert not ada.decks.exists()


@pytest.mark.parametrize("format", ["constructed", "singleton"])
def test_a_ready_deck_can_be_seen_exported_and_copied(client, ada, format):
    name, _, outline = client.get("/decks", {"format": format}).context["ready"][0]
    assert (
        client.get("/decks/ready", {"name": name, "format": format, "export": 1}).text
        == outline.text
    )
    assert (
        outline.cover[0].name in client.get("/decks/ready", {"name": name, "format": format}).text
    )
    copy = client.get("/decks/new", {"ready": name, "format": format}).context["outline"]
    assert (copy.deck.size, copy.deck.faults) == (44, [])
