"""The form that opens a table."""

from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Q

from accounts.models import User
from games.engine.options import offered
from games.engine.rules import AnyRules
from games.models import CardSet, Game, Playgroup
from games.play.clocks import pace
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import DAY, HOUR, MINUTE, in_words
from games.play.lobby import lobbies

_USUAL_TABLE = 4
_OPTION = "option_"


def _lengths(label: str, initial: int, *seconds: int) -> forms.TypedChoiceField:
    choices = [(length, in_words(length)) for length in seconds]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=initial)


def _days(*counts: int) -> list[int]:
    return [count * DAY for count in counts]


class TableForm(forms.Form):
    capacity = forms.TypedChoiceField(label="Players", coerce=int, widget=forms.RadioSelect)
    clock = forms.ChoiceField(
        choices={"fixed": "Fixed time", "bank": "Time bank", "relaxed": "Relaxed"},
        initial="fixed",
        widget=forms.RadioSelect,
    )
    limit = _lengths(
        "Time for each decision",
        2 * DAY,
        *(10 * MINUTE, HOUR, 4 * HOUR, 8 * HOUR, 12 * HOUR),
        *_days(1, 2, 3, 5, 7, 14),
    )
    bank = _lengths("The bank holds", 3 * DAY, HOUR, 12 * HOUR, *_days(1, 2, 3, 5, 7, 14, 30))
    increment = _lengths(
        "Each decision adds", 12 * HOUR, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, *_days(1, 2, 3)
    )
    reminder = _lengths("A reminder every", 3 * DAY, *_days(1, 2, 3, 7, 14))
    name = forms.CharField(
        label="Name of the table",
        max_length=lobbies.LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional"}),
    )
    group = forms.ModelChoiceField(
        Playgroup.objects.none(),
        required=False,
        empty_label="No group",
        help_text="Its members can watch, and you can invite them by name.",
    )
    card_set = forms.ModelChoiceField(
        CardSet.objects.none(), required=False, empty_label="The standard cards"
    )
    weekends_off = forms.BooleanField(
        label="Weekends off",
        required=False,
        help_text="Each player's clock stops on their own Saturday and Sunday.",
    )
    vacation_days = forms.IntegerField(
        label="Days of vacation allowed",
        min_value=0,
        max_value=366,
        required=False,
        help_text="For each player in this game. Leave it empty for their whole yearly allowance.",
    )
    absence = forms.ChoiceField(
        label="If a player's time runs out",
        choices=Game.Absence.choices,
        initial=Game.Absence.STAND_IN,
        widget=forms.RadioSelect,
    )
    seating = forms.ChoiceField(
        choices=Game.Seating.choices,
        initial=Game.Seating.JOINED,
        widget=forms.RadioSelect,
        help_text="Following daylight seats players by time zone, so fewer turns wait overnight.",
    )
    starts_when_full = forms.BooleanField(
        label="Start as soon as the table is full", required=False, initial=True
    )
    is_public = forms.BooleanField(
        label="Let anyone watch",
        required=False,
        help_text="Spectators see the public board and the chat, and no hand until the end.",
    )
    is_listed = forms.BooleanField(label="List it as an open table", required=False)
    luck = forms.CharField(
        max_length=64, required=False, widget=forms.HiddenInput({"data-random": True})
    )

    def __init__(self, host: User, rules: AnyRules, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        fields: dict[str, Any] = self.fields
        fields["capacity"].choices = [(count, count) for count in rules.player_counts]
        fields["capacity"].initial = min(rules.player_counts, key=lambda n: abs(n - _USUAL_TABLE))
        groups = Playgroup.objects.filter(memberships__user=host).order_by("name")
        fields["group"].queryset = groups
        audience = "Its group, or with no group anyone," if settings.OPEN_SIGNUP else "Its group"
        fields["is_listed"].help_text = f"{audience} can find it and take a seat uninvited."
        card_sets = CardSet.objects.filter(Q(owner=host) | Q(group__in=groups), rules=rules.slug)
        fields["card_set"].queryset = card_sets.defer("text").order_by("name")
        first = offered(rules.options)
        for option in rules.options:
            fields[_OPTION + option.name] = forms.ChoiceField(
                label=option.label,
                choices=option.choices,
                help_text=option.help,
                initial=first[option.name],
            )

    def may_list(self) -> bool:
        fields: dict[str, Any] = self.fields
        return bool(settings.OPEN_SIGNUP or fields["group"].queryset)

    def options(self) -> list[forms.BoundField]:
        return [self[_OPTION + option.name] for option in self.rules.options]

    def shown(self, name: str) -> Any:
        """A field's answer as it stands on the page, or its usual one while that is no good."""
        field = self.fields.get(name)
        if field is None:
            return self.initial.get(name)
        try:
            return field.clean(self[name].value())
        except forms.ValidationError:
            return field.initial

    def table_size(self) -> int:
        return int(self.shown("capacity"))

    def expected_length(self) -> float | None:
        options = {o.name: self.shown(_OPTION + o.name) or o.default for o in self.rules.options}
        kind: Any = self.shown("clock") or "relaxed"
        clock = Clock(kind, limit=self.shown("limit"), increment=self.shown("increment"))
        return pace.expected_length(self.rules, self.table_size(), options, clock)

    def length_in_words(self) -> str:
        length = self.expected_length()
        return pace.about(length) if length else ""

    def terms(self) -> lobbies.Terms:
        given = self.cleaned_data
        kind = given["clock"]
        return lobbies.Terms(
            rules=self.rules.slug,
            capacity=given["capacity"],
            name=given["name"],
            options={option.name: given[_OPTION + option.name] for option in self.rules.options},
            clock=Clock(
                kind,
                limit=given[{"fixed": "limit", "bank": "bank", "relaxed": "reminder"}[kind]],
                increment=given["increment"] if kind == "bank" else 0,
                weekends_off=given["weekends_off"],
                vacation_days=given["vacation_days"],
            ),
            absence=given["absence"],
            seating=given["seating"],
            is_public=given["is_public"],
            starts_when_full=given["starts_when_full"],
            card_set=given["card_set"].text if given["card_set"] else "",
        )
