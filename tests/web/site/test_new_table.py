"""The form that opens a table."""

import pytest

from games.models import CardSet, Game, Playgroup
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import DAY, HOUR
from games.play.lobby import lobbies
from games.rules import registered

WITH_DECKS = next(rules for rules in registered().values() if rules.decks)


def submit(client, query="", **changes):
    """Sends the form as a browser would, with its first values but for the changes."""
    form = client.get(f"/tables/new?{query}").context["form"]
    options = {field.name: field.field.choices[0][0] for field in form.options()}
    shown = {field.name: field.value() for field in form if field.value()}
    return client.post(f"/tables/new?{query}", options | shown | changes)


@pytest.mark.parametrize("slug", registered())
def test_the_untouched_form_opens_a_private_table_with_a_fair_clock(ada, visit, slug):
    onward = submit(visit(ada), f"rules={slug}", luck="from the browser").url
    game = Game.objects.get(rules=slug, host=ada, status="lobby", is_public=False)
    assert onward == game.get_absolute_url()
    assert lobbies.terms_of(game).clock == Clock("fixed", 2 * DAY)
    assert game.seats.get().luck == "from the browser"


def test_every_choice_reaches_the_table(ada, visit):
    submit(
        visit(ada),
        name="Nine lives",
        capacity=9,
        option_rounds="1",
        clock="bank",
        bank=5 * DAY,
        increment=4 * HOUR,
        weekends_off="on",
        vacation_days=0,
        absence="forfeit",
        seating="daylight",
        is_public="on",
        starts_when_full="",
    )
    assert lobbies.terms_of(Game.objects.get()) == lobbies.Terms(
        rules="antidote",
        capacity=9,
        name="Nine lives",
        options={"rounds": "1", "forced_discard": "on"},
        clock=Clock("bank", 5 * DAY, 4 * HOUR, weekends_off=True, vacation_days=0),
        absence="forfeit",
        seating="daylight",
        is_public=True,
    )


def test_a_relaxed_clock_takes_its_reminder(ada, visit):
    submit(visit(ada), clock="relaxed", reminder=7 * DAY)
    assert lobbies.terms_of(Game.objects.get()).clock == Clock("relaxed", 7 * DAY)


def test_a_refusal_keeps_what_was_typed(ada, visit):
    page = submit(visit(ada), name="Keep me", clock="bank", bank=HOUR, increment=DAY).text
    assert "no larger than the bank" in page
    assert 'value="Keep me"' in page
    assert not Game.objects.exists()


def test_a_group_is_chosen_by_the_link_but_only_your_own(ada, ben, visit):
    group = Playgroup.objects.create(name="Club")
    group.memberships.create(user=ada)
    assert "group" in submit(visit(ben), f"group={group.pk}").context["form"].errors
    submit(visit(ada), f"group={group.pk}")
    assert Game.objects.get().group == group


def test_a_card_set_is_pinned_but_only_your_own(ada, ben, visit):
    text = WITH_DECKS.decks.standard_set() + "\n# mine\n"
    cards = CardSet.objects.create(rules=WITH_DECKS.slug, name="Mine", text=text, owner=ada)
    query = f"rules={WITH_DECKS.slug}&card_set={cards.pk}"
    assert "card_set" in submit(visit(ben), query).context["form"].errors
    lobby_page = visit(ada).get(submit(visit(ada), query).url).text
    assert lobbies.terms_of(Game.objects.get()).card_set == text
    assert f'href="/games/{Game.objects.get().pk}/deck"' in lobby_page


def test_a_table_is_listed_as_it_opens_or_not_opened_at_all(ada, visit):
    club = Playgroup.objects.create(name="Club")
    club.memberships.create(user=ada)
    assert "only in a group" in submit(visit(ada), "is_listed=on").text
    submit(visit(ada), "is_listed=on", group=club.pk)
    assert Game.objects.get().listing == Game.Listing.GROUP
