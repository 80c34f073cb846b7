"""Walks every route as every kind of person. A new route needs a line in `RULES`.

Whatever changes something is posted twice, and must act once.

A line is: the route's name; who gets a page from a GET; who changes something by a POST; extras.

  who     names from `WHO`, joined by commas; `-` is nobody. For a POST, `own` is a form about one's
          own account: whatever it does for those signed in, it does nothing for anyone else.
  extras  `field=value` is posted, `?field=value` is in the query, and `:part=value` is in the path.
          Values may use `{name}` from `world.names`, where a part of the path is otherwise found.
"""

from fnmatch import fnmatch
from urllib.parse import parse_qsl

from django.urls import URLResolver, get_resolver, resolve, reverse

from tests.web.world import PEOPLE
from tests.web.world import world as world

RULES = """
healthz               all,suspended -
home                  all       -
home_refresh          signed    -
your_games            signed    -           :name=turns
practice              -         signed      rules=antidote
watch                 all       -
watch_finished        all       -
finished              signed    -
all_rules             all       -
rules                 all       -
email_guide           all       -
manifest              all,suspended -
service_worker        all,suspended -
offline               all,suspended -
favicon               -         -
new_table             signed    members     group={group_id} {table_form}
join                  unseated  newcomers   :code={join_code}
invitation            all       all         :code={table_invitation}
invitation            -         -           :code={forged_invitation}
open_tables           all       -
open_table            spectator,organiser spectator,organiser :game_id={listed}
open_table            -         -           :game_id={lobby}
lobby_action          -         host        :game_id={lobby} do=list
lobby_action          -         host        :game_id={listed} do=unlist
lobby_refresh         seated    -           :game_id={lobby} ?seated=1
lobby_refresh         spectator,organiser - :game_id={lobby}
lobby_action          -         host        :game_id={lobby} do=add-bot
lobby_action          -         host        :game_id={lobby} do=cancel
lobby_action          -         host        :game_id={lobby} do=renew-link
lobby_action          -         host        :game_id={lobby} do=remove player={user_id}
lobby_action          -         host        :game_id={lobby} do=invite addresses=zed@example.org
lobby_action          -         seated      :game_id={lobby} do=say text=Hi
lobby_action          -         -           :game_id={lobby} do=accept

game                  members   -
game                  members   -           :game_id={lobby}
game                  all       -           :game_id={public}
game_live             members   -
game_log              members   -
game_move             -         player      line={move} prompt={prompt}
game_command          -         player      text={move} prompt={prompt}
game_chat             -         seated      text=Hi
game_chat             -         seated      text=Hi :game_id={public}
game_button           -         seated      do=resign with=confirm
game_notes            -         seated      notes=Hi
game_read             -         seated      until=99999999999999
game_recap            members   -           :game_id={duel}
game_replay           members   -           :game_id={over}
game_deal             members   -
game_export           -         -
game_export           members   -           :game_id={over}
deliveries            seated,moderators -

settings              signed    signed      name=Zed time_zone=UTC
vacation              signed    own
end_vacation          -         own
api_tokens            signed    player      revoke={api_token}
inbox                 signed    -
inbox_count           signed    -
inbox_read            -         own
inbox_open            -         player
notice_settings       signed    own
resume_mail           -         own
mute_game             -         own
reset_calendar        -         signed
add_push_device       -         own
change_push_device    -         player      do=remove
add_webhook           -         signed      {webhook_form}
change_webhook        -         player      do=remove
change_webhook        -         -           do=remove :webhook_id={group_webhook}
group_webhooks        organiser organiser   {webhook_form}
change_group_webhook  -         organiser   do=remove :webhook_id={group_webhook}
change_group_webhook  -         -  do=remove :webhook_id={group_webhook} :group_id={rival_group}
unsubscribe           all,suspended all,suspended :code={unsubscribe_code}
calendar              all       -           :code={calendar_code}

groups                all       -
new_group             signed    signed      name=Club
group                 members   -
group_games           members   -
group_members         members   -
group_settings        organiser organiser   name=Club
delete_group          -         rival       name=Rivals :group_id={rival_group}
group_member          organiser organiser   to=removed ?to=removed
group_member          organiser organiser   to=owner ?to=owner
group_member          -         organiser   to=organiser
group_invite          organiser organiser   roster=zed@example.org send=1
withdraw_group_invitation -     organiser
new_group_link        -         organiser
join_group            -         -
leave_group           spectator,seated spectator,seated
group_link            visitor,outsiders outsiders :code={group_code}
group_invitation      all       all         :code={invitation_code}
new_league            organiser organiser   {table_form} {season_form}
league                members   -
league_csv            members   -
league_rounds         members   -
league_crosstable     members   -
league_rules          members   -
league_deck           player    player      deck={ready_deck}
enter_league          -         spectator,host,organiser
leave_league          -         player
league_entry_link     all       all         :token={entry_token}
league_entry_link     all       -           :token={suspended_entry_token}
league_terms          organiser organiser   {table_form} {season_form} status=signup ?rules=antidote
organise_league       organiser organiser   act=cancel
player                all       -
player                members,staff -       :user_id={unseen_user}

cards                 all       -           :slug=labmayhem
cards                 members   -           :slug=labmayhem ?set={set_id}
decks                 all       -
ready_deck            all       -           ?name={ready_deck}
new_deck              signed    signed      name=Mine save=1
deck                  player    player      name=Mine save=1
export_deck           player    -
delete_deck           player    player
standard_card_set     all       -
card_set_guide        all       -
new_card_set          signed    own
card_set              organiser organiser   name=Ours group={group_id} text={cards}
download_card_set     members   -
delete_card_set       organiser organiser
game_deck             seated    seated      :game_id={duel_lobby} deck=ready+{ready_deck}
game_cards            members   -           :game_id={duel}
battle_preview        members   -           :game_id={duel}

moderation            consoles  -
moderation_games      consoles  -
moderation_mail       consoles  -
moderation_audit      consoles  -
moderation_reports    consoles  -
moderation_unsuppress staff     staff       address=all reason=Why
moderation_people     staff     -
moderation_person     staff     staff       kind=ban reason=Why
moderation_rename     staff     staff       name=Zed reason=Why
moderation_address    staff     staff       address=moved@example.org reason=Why
moderation_trust      -         -           trusted=on reason=Why
moderation_report     moderators moderators outcome=upheld reply=Why
moderation_hide       moderators moderators reason=Why
moderation_lift       staff     staff       reason=Why
moderation_lift       moderators moderators reason=Why :sanction_id={table_sanction}
moderation_sanction   moderators moderators seat=0 kind=warning reason=Why
moderation_sanction   moderators moderators player={user_id} kind=warning reason=Why
moderation_game       managers  -
moderation_act        managers  managers    :action=nudge seat={seat} reason=Why
moderation_act        managers  managers    :action=extend seat={seat} length=1h reason=Why
moderation_act        managers  moderators  :action=replace seat={seat} by=bot reason=Why
moderation_act        moderators moderators :action=pause reason=Why
moderation_act        moderators moderators :action=default seat={seat} reason=Why
moderation_act        moderators moderators :action=rewind point=1 reason=Why
moderation_act        moderators moderators :action=void reason=Why
moderation_act        -         -           :action=reveal seat=all reason=Why
group_audit           members,staff -
report                members   members     ?game={game_id} category=fault text=Why
report                members   members     ?message={message_id} category=abuse
standing              signed,suspended -
appeal                player    player      text=Why
block                 signed    others
privacy               signed,suspended own
privacy_export        signed,suspended -
privacy_delete        signed,suspended player address={address}

api_docs              -         -
api:api-root          -         -
api:openapi-*         all       -
api:me                signed    -
api:your_games        signed    -
api:position          members   -
api:events            members   -
api:standings         members   -
api:submit            -         player      {json_move}

sign_in_link          all,suspended all,suspended
account_login         visitor   -
account_logout        signed,suspended own
account_signup        visitor   -
account_inactive      all       -
account_email         signed    own
account_set_password  signed    own
account_change_password -       own
account_reauthenticate -        own
account_request_reauthentication_code signed own
account_confirm_reauthentication_code - own
account_request_login_code visitor -
account_confirm_login_code -    -
account_email_verification_sent - -
account_reset_password* all     -
mailbox*              -         -
demo_players          -         -           address={address}
anymail:*             -         -
admin:index           staff     -
admin:app_list        staff     -
admin:jsi18n          staff     -
admin:login           -         -
admin:logout          -         own
"""
# tests/web/test_admin.py walks these for every model, with rows to show.
WALKED_ELSEWHERE = "admin:*_*_*"
# They are called by programs, which prove who they are without a cookie.
WITHOUT_CSRF = ("api:*", "anymail:*", "unsubscribe")

SIGNED = set(PEOPLE) - {"visitor", "suspended"}
WHO = {name: {name} for name in PEOPLE} | {
    "-": set(),
    "all": SIGNED | {"visitor"},
    "signed": SIGNED,
    "others": SIGNED - {"player"},
    "seated": {"player", "host"},
    "newcomers": SIGNED - {"player", "host"},
    "unseated": SIGNED - {"player", "host"} | {"visitor"},
    "members": {"spectator", "player", "host", "organiser"},
    "outsiders": {"stranger", "rival", "staff"},
    "moderators": {"organiser", "staff"},
    "managers": {"host", "organiser", "staff"},
    "consoles": {"rival", "organiser", "staff"},
}
LINES = [line.split() for line in RULES.splitlines() if line]


def routes(patterns=None, prefix="", parts=()):
    """Each route's name, the parts of its path, and its view."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        inner = (*parts, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            space = f"{prefix}{entry.namespace}:" if entry.namespace else prefix
            yield from routes(entry.url_patterns, space, inner)
        elif entry.name or not prefix.startswith("admin"):  # the admin's nameless ones redirect
            yield prefix + (entry.name or str(entry.pattern)), inner, entry.callback


def lines_for(name):
    return [line for line in LINES if fnmatch(name, line[0])]


def test_every_route_has_a_rule_and_every_rule_a_route():
    names = [name for name, _, _ in routes() if not fnmatch(name, WALKED_ELSEWHERE)]
    assert [name for name in names if not lines_for(name)] == []
    assert [line[0] for line in LINES if not any(fnmatch(n, line[0]) for n in names)] == []


def test_only_the_stated_routes_go_without_a_csrf_check():
    exempt = [name for name, _, view in routes() if getattr(view, "csrf_exempt", False)]
    assert [n for n in exempt if not any(fnmatch(n, known) for known in WITHOUT_CSRF)] == []


def request_of(name, parts, extras, names):
    fields = {":": {}, "?": {}, "": {}}
    for extra in extras:
        for field, value in parse_qsl(extra.format(**names)):
            place = field[0] if field[0] in ":?" else ""
            fields[place][field.removeprefix(place)] = value
    given = names | fields[":"]
    return reverse(name, kwargs={part: given[part] for part in parts}, query=fields["?"]), fields[
        ""
    ]


def faults_of(world, name, parts, line):
    _, get, post, *extras = line
    path, data = request_of(name, parts, extras, world.names)
    data["csrfmiddlewaretoken"] = "t" * 64  # as one page would send it
    served, changed = set(), set()
    for person in PEOPLE:
        for method in ("GET", "POST"):
            response, changes = world.visit(person, method, path, data)
            if response.status_code >= 500:
                yield f"{method} fails for {person}"
            if leaks := world.secrets_in(response, person, path, data):
                yield f"{method} shows {person} {', '.join(leaks)}"
            if response.second_tap:
                yield f"a second POST by {person} {response.second_tap}"
            if method == "GET" and changes:
                yield f"GET by {person} changes {', '.join(changes)}"
            if method == "GET" and response.status_code == 200 and not response.sent_away:
                served.add(person)
            if method == "POST" and changes:
                changed.add(person)
    if post == "own":
        post, changed = "-", changed - SIGNED
    for method, rule, found in (("GET", get, served), ("POST", post, changed)):
        allowed = set().union(*(WHO[word] for word in rule.split(",")))
        if found - allowed:
            yield f"{method} lets in {', '.join(sorted(found - allowed))}"
        if allowed - found:
            yield f"{method} keeps out {', '.join(sorted(allowed - found))}"


def test_every_route_keeps_its_rule(world):
    faults = [
        f"{' '.join([name, *line[3:]])}: {fault}"
        for name, parts, _ in routes()
        for line in lines_for(name)
        for fault in faults_of(world, name, parts, line)
    ]
    assert not faults, "\n".join(faults)


def test_the_walk_notices_a_wrong_rule_and_a_leak(world):
    wrong = ["game_chat", "host", "host", "text=Hi"]
    found = list(faults_of(world, "game_chat", ["game_id"], wrong))
    assert found == ["GET keeps out host", "POST lets in player"]
    world.secrets["the chat"] = ("Table talk", {"player"})
    assert "GET shows host the chat" in faults_of(world, "game", ["game_id"], lines_for("game")[0])


def test_the_walk_notices_a_form_that_acts_twice(world, monkeypatch):
    monkeypatch.setattr(resolve(reverse("new_group")).func, "repeatable", True, raising=False)
    found = faults_of(world, "new_group", [], lines_for("new_group")[0])
    assert "a second POST by player acts again" in found
