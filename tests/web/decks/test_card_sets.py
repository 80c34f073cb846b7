"""Loading card sets, who may use them, and the card browser."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import CardSet, Playgroup
from tests.support.tables import player, start
from tests.web.decks.samples import SMALL_SET


def names_on(page):
    return [face.name for face in page.context["page"]]


def test_a_set_is_loaded_from_a_windows_file_and_downloaded_again(client, ada):
    file = SimpleUploadedFile("set.txt", SMALL_SET.replace("\n", "\r\n").encode("utf-16"))
    page = client.post("/decks/sets/new", {"file": file}, follow=True)
    kept = CardSet.objects.get()
    assert (kept.name, len(names_on(page))) == ("Kitchen", 11)
    assert client.get(f"/decks/sets/{kept.pk}/download").text == SMALL_SET


def test_faults_are_listed_by_card_and_line_and_nothing_is_lost(client, kitchen):
    broken = "\n" + SMALL_SET.replace("stats: 1/1/0/2", "stats: <b>", 2)
    page = client.post(f"/decks/sets/{kitchen.pk}", {"text": broken, "name": "Scullery"})
    found = [
        (fault.line, fault.message.split(":")[0], line) for fault, line in page.context["faults"]
    ]
    assert found == [(6, "Goblin Alfa", "stats: <b>"), (11, "Goblin Bravo", "stats: <b>")]
    assert (page.context["text"], page.context["name"]) == (broken, "Scullery")
    assert "stats: <b>" not in page.text
    assert "400,000 characters" in page.text
    assert CardSet.objects.get().text == SMALL_SET


def test_a_groups_set_is_for_its_members_and_changed_by_its_organisers(client, ada):
    group, ben = Playgroup.objects.create(name="Tuesdays"), player("Ben")
    group.memberships.create(user=ada, role="organiser")
    group.memberships.create(user=ben)
    client.post("/decks/sets/new", {"text": SMALL_SET, "group": group.pk})
    kept = CardSet.objects.get(group=group)
    paths = [f"/cards/labmayhem?set={kept.pk}"]
    paths += [f"/decks/sets/{kept.pk}{rest}" for rest in ("/download", "", "/delete")]

    def statuses(user):
        client.force_login(user)
        return [client.get(path).status_code for path in paths]

    assert statuses(ada) == [200, 200, 200, 200]
    assert statuses(player("Cleo")) == [404, 404, 404, 404]
    assert statuses(ben) == [200, 200, 404, 404]
    refused = client.post("/decks/sets/new", {"text": SMALL_SET, "group": group.pk})
    assert "Choose a group that you organise" in refused.text


def test_a_running_game_keeps_its_cards_when_the_set_is_replaced_or_deleted(client, ada, kitchen):
    game = start([ada], bots=1, rules="labmayhem", card_set=kitchen.text)
    client.post(f"/decks/sets/{kitchen.pk}", {"text": SMALL_SET.replace("Goblin", "Gnome")})
    assert "Gnome Alfa" in names_on(client.get("/cards/labmayhem", {"set": kitchen.pk}))
    client.post(f"/decks/sets/{kitchen.pk}/delete")
    assert not CardSet.objects.exists()
    assert "Goblin Alfa" in names_on(client.get(f"/games/{game.pk}/cards"))
    client.force_login(player("Ben"))
    assert client.get(f"/games/{game.pk}/cards").status_code == 404


def test_a_visitor_can_search_and_filter(client, db):
    found = client.get("/cards/labmayhem", {"discipline": "M", "kind": "servant", "cost": "2"})
    facts = {
        (face.kind, "M" in face.disciplines, face.total_cost) for face in found.context["page"]
    }
    assert facts == {("servant", True, 2)}
    assert names_on(client.get("/cards/labmayhem", {"q": "CINDER hound"})) == ["Cinder Hound"]
    assert "Did you mean Cinder Hound" in client.get("/cards/labmayhem", {"q": "cindr hond"}).text
    assert client.get("/cards/antidote").status_code == 404


@pytest.mark.parametrize("name", ["q", "cost", "kind", "trait", "discipline", "page", "set"])
def test_nonsense_in_a_filter_breaks_nothing(client, ada, name):
    page = client.get("/cards/labmayhem", {name: "\0²<script>" * 50})
    assert page.status_code == (404 if name == "set" else 200)
    assert "<script>" not in page.text


def test_a_cards_own_text_stays_text(client, kitchen):
    kitchen.text += 'flavor: <img src=x> "quoted"\n'
    kitchen.save()
    page = client.get("/cards/labmayhem", {"set": kitchen.pk})
    assert "&lt;img src=x&gt; &quot;quoted&quot;" in page.text


def test_a_files_encoding_can_be_chosen(client, ada):
    assert '<option value="macintosh">' in client.get("/decks/sets/new").text
    file = SimpleUploadedFile("set.txt", SMALL_SET.replace("Kitchen", "Küche").encode("mac_roman"))
    client.post("/decks/sets/new", {"file": file, "encoding": "macintosh"})
    assert CardSet.objects.get().name == "Küche"
