"""The Django admin: one for every model, for staff alone, with no secret and no game to edit."""

from fnmatch import fnmatch

import pytest
from django.apps import apps
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.audit import audit_log
from games.models import Game, Move
from games.moderation.actions import act
from games.notices.email.reply_addresses import reply_to
from games.web.admin import site
from tests.inbound.post_room import Turn, deliver
from tests.support.moderators import staff
from tests.support.tables import player
from tests.web.world import PEOPLE
from tests.web.world import world as world

WITHOUT_AN_ADMIN = {
    "games.PendingDeletion": "is gone within minutes, and holds what is being erased",
    "games.PendingVacation": "is gone within seconds",
    "moderation.PendingAddressNews": "is gone within seconds",
    "account.EmailConfirmation": "a key, and unused since addresses are confirmed by code",
    "accounts.Submission": "sealed, so there is nothing to read",
    "admin.LogEntry": "the audit log takes its place",
    "auth.Group": "powers come from being staff or an organiser",
    "auth.Permission": "given in the console, with a reason",
    "contenttypes.ContentType": "Django's own bookkeeping",
    "sessions.Session": "its very id is a credential",
}
SECRETS = """
    *.password *.secret *.token *.key *code *.prompt_id accounts.*.digest
    games.Game.state games.Game.move_count games.Move.commands games.Move.snapshot games.Notice.text
    games.Seat.deck games.Seat.luck games.Seat.notes games.Seat.stamp games.Seat.acted_at
    games.Deck.name games.Deck.text games.*CardSet.text leagues.Entrant.deck*
    notices.Webhook.url notices.PushDevice.endpoint notices.PushDevice.p256dh
    notices.PushDevice.auth
    inbound.InboundMail.raw inbound.InboundMail.envelope_* inbound.InboundMail.confirmation
    moderation.Report.reporter moderation.Report.reply
""".split()  # noqa: SIM905
PLANTED = "xyzzy"


def is_secret(field):
    """A field that its model marks as not editable is taken for one, unless it is the key."""
    name = f"{field.model._meta.label}.{field.name}"
    marked = not (field.editable or field.primary_key)
    return marked or any(fnmatch(name, pattern) for pattern in SECRETS)


def url(model, page, *arguments):
    meta = model._meta
    return reverse(f"admin:{meta.app_label}_{meta.model_name}_{page}", args=arguments)


def any_row(model):
    """A row that the world has, or else one with just enough filled in."""
    if row := model.objects.first():
        return row
    fillers = {models.DateTimeField: timezone.now(), models.JSONField: [], models.CharField: "a"}
    values = {}
    for field in model._meta.concrete_fields:
        if field.has_default() or field.null or isinstance(field, models.BigAutoField):
            continue
        filler = next((v for kind, v in fillers.items() if isinstance(field, kind)), 1)
        values[field.name] = any_row(field.related_model) if field.is_relation else filler
    return model.objects.create(**values)


@pytest.fixture
def stocked(world):
    reply_to(world.users["player"], "Game over", world.names["over"])
    for model in site._registry:
        any_row(model)
    apps.get_model("notices.Delivery").objects.update(
        notice=world.game.notices.filter(kind="turn")[0]
    )


def test_every_model_has_an_admin_or_a_reason_not_to():
    unregistered = {
        model._meta.label for model in apps.get_models() if not site.is_registered(model)
    }
    assert unregistered == WITHOUT_AN_ADMIN.keys()


def test_no_secret_field_is_shown_searched_or_filtered_on():
    for model, window in site._registry.items():
        named = {*window.list_display, *window.more, *window.list_filter, *window.search_fields}
        for path in named - set(dir(window)):
            reached = model
            for step in path.removeprefix("=").split("__"):
                field = reached._meta.get_field(step)
                assert not (field.concrete and is_secret(field)), f"{model.__name__}: {path}"
                reached = field.related_model
        for field in filter(is_secret, model._meta.concrete_fields):
            assert not window.lookup_allowed(field.name, "a"), field


def test_no_page_shows_a_planted_secret(stocked, client):
    for model in site._registry:
        for field in filter(is_secret, model._meta.concrete_fields):
            if isinstance(field, models.CharField | models.TextField):
                for n, row in enumerate(model.objects.all()):
                    model.objects.filter(pk=row.pk).update(**{field.name: f"{PLANTED}{n}"})
    Move.objects.update(commands=[PLANTED], snapshot=PLANTED.encode())
    Game.objects.update(state=PLANTED.encode())
    client.force_login(staff("Root", is_superuser=True))
    for model in site._registry:
        listing = client.get(url(model, "changelist"))
        row = listing.context_data["cl"].result_list[0]
        pages = [listing, client.get(url(model, "change", row.pk))]
        assert not any(PLANTED in page.text or page.status_code >= 400 for page in pages), model
        if site.get_model_admin(model).search_fields:
            search = client.get(url(model, "changelist"), {"q": PLANTED})
            assert search.context_data["cl"].result_count == 0, model


def test_a_secret_cannot_be_spelled_out_or_reached_by_a_redirect(world, client):
    client.force_login(world.users["staff"])
    for path in (
        "games/game/?secret__startswith=a",
        "games/seat/?game__secret__gte=a",
        "games/seat/?user__password__lt=a",
        "moderation/report/?reporter=1",
    ):
        assert client.get(f"/admin/{path}").status_code == 400
    assert client.get("/admin/games/game/?status__exact=over").status_code == 200
    assert client.get("/admin/r/1/1/").status_code == 404


def test_rows_that_would_hint_at_a_private_move_or_a_reporter_are_left_out(world, rf):
    def shown(label):
        return site.get_model_admin(apps.get_model(label)).get_queryset(rf.get("/"))

    for label in ("games.Move", "games.Event"):
        assert {row.game_id for row in shown(label)} == {world.names["over"]}
    assert not shown("games.Event").exclude(seat=None)
    assert not shown("games.Notice").filter(kind__in=["moderation", "answer", "table"])
    reply_to(world.users["host"], "Your report has been answered")
    assert not shown("notices.ReplyToken").filter(game=None)


def test_staff_cannot_look_up_who_blocks_them(client, db):
    mo, ada = staff(), player()
    ada.blocks.create(blocked=mo)
    other = ada.blocks.create(blocked=player("Ben"))
    client.force_login(mo)
    assert [*client.get(url(type(other), "changelist")).context_data["cl"].result_list] == [other]


def test_a_mailed_move_is_listed_only_once_its_game_is_over(clock, client):
    turn = Turn()
    deliver(turn.reply())
    away = deliver(turn.reply("Back soon", Auto_Submitted="auto-replied"))
    client.force_login(staff())

    def listed():
        return list(client.get(url(type(away), "changelist")).context_data["cl"].result_list)

    assert (turn.moves_played, listed()) == (1, [away])
    act(turn.game.pk, None, "void", "Over.")
    assert len(listed()) == 2


def test_only_staff_get_in_and_they_can_change_only_names_and_groups(world, stocked):
    editable = set()
    for model in site._registry:
        row = any_row(model)
        paths = [url(model, "changelist"), url(model, "add")]
        paths += [url(model, page, row.pk) for page in ("change", "delete", "history")]
        data = {"name": "Zed", "reason": "Why", "post": "yes", "action": "delete_selected"}
        for path in paths:
            if world.visit("staff", "POST", path, data | {"_selected_action": row.pk})[1]:
                editable.add(path.split("/", 2)[2].replace(str(row.pk), "ID"))
            # Every model's routes pass the same gate, so only one is tried by every outsider.
            for person in set(PEOPLE) - {"staff"} if model is Game else ["organiser"]:
                for method in ("GET", "POST"):
                    response, changes = world.visit(person, method, path, data)
                    assert (response.status_code, changes) == (302, []), (person, path)
    assert editable == {"accounts/user/ID/change/", "games/playgroup/ID/change/"}


def test_an_edit_needs_a_reason_is_audited_and_cannot_take_an_account_over(client, db):
    ada = player()
    client.force_login(staff())
    path = url(type(ada), "change", ada.pk)
    typed = {"name": "Polite", "email": "mo@example.com", "is_staff": "on", "is_superuser": "on"}
    assert "required" in client.post(path, typed).text
    client.post(path, typed | {"reason": "A rude name."})
    ada.refresh_from_db()
    assert (ada.name, ada.email, ada.is_staff) == ("Polite", "ada@example.org", False)
    (line,) = audit_log.lines(audit_log.entries())
    assert (line.deed, line.reason) == ("changed the display name of Polite", "A rude name.")


def test_signing_in_goes_through_the_sites_own_page(client, db):
    assert client.get("/admin/", follow=True).resolver_match.url_name == "account_login"
    client.force_login(player())
    assert client.get("/admin/", follow=True).status_code == 403
