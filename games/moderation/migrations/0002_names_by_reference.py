"""Gives the text of 0.1.0 references in place of the names that the service wrote into it.

Every row reads as it did. Typed text is told apart by the sentences that 0.1.0 put round it.
"""

import re
from functools import cache

from django.db import migrations
from django.db.models import Q

from games.moderation.append_only import lifted

TYPED = "|".join(
    [
        r"(?<!just after )(?<!For example )“[^”]*(?:”|\Z)",
        r"(?:Reason|You said): .*",
        r"An organiser has decided \((?:.*\): |.*)",
        r"^· .* \([^()]*\): (?=waiting for|your turn|paused|not started)",
        r"^.* is starting a season of ",
        r"^(?:Name:|You will play|You were removed from|Your role in|You are now the owner of) .*",
        r"^You are also invited to play in .*",
    ]
)
NO_NAME = r"https?://\S+|\S+@\S+|\{p\d+\}"
LEAGUE_NAME = r"\A.*: "
SEAT_MARK = re.compile(r"\{p(\d{1,2})\}")
AUDIT_MARK = re.compile("\x02(\\d+)\x03")


def escaped(text):
    return text.replace("{@", "{@}")


class Converter:
    def __init__(self, apps):
        self.rows = lambda label: apps.get_model(label).objects
        self.names = dict(self.rows("accounts.User").values_list("pk", "name"))
        self.deleted = self.ids("accounts.User", Q(is_active=False), "pk")
        for method in ("spellings", "reference", "seats", "at_table", "in_groups", "in_league"):
            setattr(self, method, cache(getattr(self, method)))

    def ids(self, label, which, *fields):
        found = self.rows(label).filter(which).values_list(*fields)
        return {value for row in found for value in row if value}

    def spellings(self, user):
        """Their names. The audit log also noted each case that one was typed in, such as “will”."""
        if user in self.deleted or user not in self.names:
            return []
        known = self.rows("moderation.KnownName").filter(user=user).exclude(text__contains="@")
        texts = sorted(known.values_list("text", flat=True), key=str.istitle)
        return list({text.casefold(): text for text in (*texts, self.names[user])}.values())

    def reference(self, user, name):
        known = self.rows("moderation.KnownName").get_or_create(user_id=user, text=name)[0]
        return f"{{@moderation.knownname:{known.pk}}}"

    def people(self, users, suffix=""):
        """Each way that these users were written: the user, the name, and what followed it."""
        return {
            escaped(name) + suffix: (user, name, suffix)
            for user in users
            for name in self.spellings(user)
        }

    def seats(self, game):
        seats = self.rows("games.Seat").filter(game=game).order_by("number")
        return list(seats.values_list("user", flat=True))

    def at_table(self, game):
        row = self.rows("games.Game").values("former_players", "moderated_by").get(pk=game)
        found = self.people(self.ids("games.Invitation", Q(game=game), "user", "sender"))
        found |= self.people([*row["moderated_by"], *row["former_players"], *self.seats(game)])
        for number, user in enumerate(self.seats(game), 1):
            found |= self.people([user], f" (p{number})")
        return found

    def in_groups(self, user, group):
        groups = {group}
        if user:
            groups |= self.ids("games.Membership", Q(user=user), "group")
            groups |= self.ids("leagues.GroupInvitation", Q(user=user), "group")
            groups |= self.ids("leagues.Entrant", Q(user=user), "league__group")
        return self.people(
            self.ids("games.Membership", Q(group__in=groups), "user")
            | self.ids("leagues.GroupInvitation", Q(group__in=groups), "sender")
            | self.ids("moderation.AuditEntry", Q(group__in=groups), "actor")
        )

    def in_league(self, league):
        found = {}
        for entrant in self.rows("leagues.Entrant").filter(league=league).order_by("pk"):
            name, user = escaped(self.names[entrant.user_id]), entrant.user_id
            suffixes = ("", *(f" ({count})" for count in range(2, len(found) + 2)))
            found |= self.people([user], next(s for s in suffixes if name + s not in found))
        return found

    def around(self, notice):
        found = {}
        if notice.kind == "league":
            found |= self.in_groups(notice.user_id, notice.group_id)
            if notice.path.startswith("/leagues/"):
                found |= self.in_league(notice.path.split("/")[2])
        if "Your games:" in notice.text:
            fellows = self.ids("games.Seat", Q(game__seats__user=notice.user_id), "user")
            found |= self.people(fellows)
        return found | self.at_table(notice.game_id) if notice.game_id else found

    def linked(self, text, people, typed=TYPED):
        text = escaped(text)
        names = sorted((name for name in people if name in text), key=len, reverse=True)
        if not names:
            return text

        def link(found):
            if found["name"] is None:
                return found[0]
            user, name, suffix = people[found["name"]]
            return self.reference(user, name) + suffix

        either = "|".join(map(re.escape, names))
        pattern = rf"{typed}|{NO_NAME}|(?<!\w)(?P<name>{either})(?!\w)"
        return re.sub(pattern, link, text, flags=re.M)

    def announcement(self, event):
        """Its seats' marks mean whoever sits there now, as a handover rewrote the earlier ones."""
        seats = self.seats(event.game_id)
        names = [self.names.get(user, f"Bot {n}") for n, user in enumerate(seats, 1)]
        folded = [name.casefold() for name in names]

        def person(mark):
            if (n := int(mark[1])) >= len(seats):
                return mark[0]
            suffix = f" (p{n + 1})" if folded.count(folded[n]) > 1 else ""
            return (f"{{@accounts.user:{seats[n]}}}" if seats[n] else names[n]) + suffix

        return SEAT_MARK.sub(person, self.linked(event.text, self.at_table(event.game_id)))

    def audited(self, text, *, is_typed):
        text = escaped(text)
        typed = [(0, len(text))] if is_typed else [f.span() for f in re.finditer(TYPED, text)]

        def unmarked(mark):
            known = self.rows("moderation.KnownName").filter(pk=mark[1]).first()
            if known is None:
                return "Deleted player"
            in_typed = any(start <= mark.start() < end for start, end in typed)
            is_name = not in_typed and known.text in self.spellings(known.user_id)
            if is_name or "@" in known.text:
                return self.reference(known.user_id, known.text)
            return known.text

        return AUDIT_MARK.sub(unmarked, text)


def rewrite(rows, convert):
    """In batches by key, since a table cannot safely be changed under an open cursor."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:1000]):
        for row in batch:
            changes = {name: new for name, new in convert(row).items() if new != getattr(row, name)}
            if changes:
                rows.model.objects.filter(pk=row.pk).update(**changes)
        last = batch[-1].pk


def convert(apps, schema_editor):
    to = Converter(apps)

    def notice(row):
        people = to.around(row)
        opening = f"{LEAGUE_NAME}|{TYPED}" if row.path.startswith("/leagues/") else TYPED
        return {
            "headline": to.linked(row.headline, people, opening),
            "text": to.linked(row.text, people),
        }

    def entry(row):
        return {
            "deed": to.audited(row.deed, is_typed=False),
            "reason": to.audited(row.reason, is_typed=True),
        }

    events = to.rows("games.Event")
    by_the_rules = events.exclude(kind="service").filter(text__contains="{@")
    rewrite(by_the_rules, lambda row: {"text": escaped(row.text)})
    rewrite(events.filter(kind="service"), lambda row: {"text": to.announcement(row)})
    rewrite(to.rows("games.Notice").all(), notice)
    with lifted(schema_editor.connection.alias):
        rewrite(to.rows("moderation.AuditEntry").all(), entry)


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
        ("leagues", "0001_initial"),
        ("games", "0004_headline_of_any_length"),
    ]

    operations = [migrations.RunPython(convert)]
