"""Whatever a prompt allows can be said with its forms, and is read back as the same command."""

from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.chance import random_command
from games.engine.commands import command
from games.engine.dice import Dice
from games.engine.parsing.fitting import fitting_action
from games.engine.prompts import Action, Assign, Choice, Divide, Number, Order, Pick, Prompt
from games.engine.refusals import Refusal
from games.models import Game
from games.play import matches
from games.rules import registered
from games.web.table.controls import verbs_of
from games.web.table.forms import posted_order
from tests.support.tables import seen_by, start, waiting
from tests.web.table.pages import client_of, form_for, forms_of, pairs_of

HOUNDS = (Choice("s1", "Hound"), Choice("s.2", 'A "big" <hound>'), Choice("s3", "Rat", copies=2))
STUNNED = Choice("s4", "Warden", barred="Warden is stunned.")
TARGETS = (Choice("e1", "Guard"), Choice("lab", "The lab"))
MANY = tuple(Choice(f"c{n}", f"Card {n}") for n in range(30))
PROMPT = Prompt(
    "id",
    "turn",
    "Well?",
    (
        Action("end", "End the turn."),
        Action("tap", "One.", (Pick(name="who", choices=(*HOUNDS, STUNNED)),)),
        Action("fetch", "One of many.", (Pick(name="card", choices=MANY, least=0),)),
        Action("scrap", "Some.", (Pick(name="who", choices=HOUNDS, least=1, most=4),)),
        Action("stack", "In order.", (Order(name="who", choices=HOUNDS),)),
        Action("pay", "A number.", (Number(name="coins", low=-1, high=5),)),
        Action("attack", "Targets.", (Assign(name="who", choices=HOUNDS, targets=TARGETS),)),
        Action("deal", "Shares.", (Divide(name="damage", choices=TARGETS, total=3),)),
        *(Action("play", "A card.", (Pick(name="card", choices=(c,)),)) for c in MANY),
    ),
)


def sent(data):
    return QueryDict(urlencode(data, doseq=True))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(PROMPT.actions[:9]), st.integers())
def test_a_filled_form_reads_back_as_its_command(action, seed):
    meant = random_command(action, Dice(str(seed)))
    form = form_for(forms_of(PROMPT), PROMPT, action)
    read = posted_order(sent(form.filled(pairs_of(action, meant))))
    for name, value in meant.values.items():
        if isinstance(value, dict):
            meant.values[name] = {choice: share for choice, share in value.items() if share}
    assert read == meant


def test_a_barred_choice_has_its_reason_and_no_input():
    html = forms_of(PROMPT)
    assert "Warden is stunned." in html
    assert 'value="s4"' not in html


def test_actions_that_share_a_verb_fold_under_it_and_are_told_apart():
    play = verbs_of(PROMPT, QueryDict(), anytime=False)[-1]
    assert [form.title for form in play.forms] == [f"Play Card {n}" for n in range(30)]
    assert len({form.id for form in play.forms}) == 30


def test_a_refused_form_comes_back_open_and_as_it_was_sent():
    deal = PROMPT.actions[7]
    data = form_for(forms_of(PROMPT), PROMPT, deal).filled([("divide.damage.e1", "2")])
    html = forms_of(PROMPT, urlencode(data, doseq=True))
    assert 'name="divide.damage.e1" value="2"' in html
    assert html.count(" open>") == 1


@pytest.mark.parametrize("typed", ["two", "1.5", "9" * 5000, "--1", "²"])
def test_a_number_that_is_none_is_refused(typed):
    with pytest.raises(Refusal, match="not a whole number"):
        posted_order(sent({"verb": "pay", "number.coins": typed}))


def test_spaces_round_a_number_do_not_matter():
    assert posted_order(sent({"verb": "pay", "number.coins": " 3 "})) == command("pay", coins=3)


@pytest.mark.django_db
@pytest.mark.parametrize("slug", registered())
def test_every_game_can_be_played_through_the_forms_of_its_page(slug):
    game = start(registered()[slug].player_counts[0], rules=slug)
    for turn in range(14):
        if not (asked := waiting(game)):
            break
        client, seen = client_of(asked[0]), seen_by(game, asked[0])
        match = matches.open_match(Game.objects.get(pk=game.pk), seen.table.names)
        meant = match.rules.bot(match.view(seen.me.number), seen.prompt, Dice(str(turn)))
        action = fitting_action(seen.prompt, meant)
        form = form_for(client.get(seen.table.path).text, seen.prompt, action)
        response = client.post(form.attributes["action"], form.filled(pairs_of(action, meant)))
        assert response.status_code == 302, response.context["reply"].text
        assert game.moves.latest("number").commands[0]["verb"] == meant.verb
