"""The form that sets a season up. Every field has a usual answer."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from accounts.models import User
from games.engine.rules import AnyRules
from games.leagues.scoring.tie_breaks import TieBreak
from games.leagues.seasons import lifecycle, plan, wording
from games.leagues.seasons.plan import Format, Overrun, Plan
from games.leagues.seasons.round_length import too_short, usual_round_length
from games.models import Game
from games.play.clocks.durations import DAY, in_words
from games.web.site.forms.table import TableForm

_NOT_FOR_A_SEASON = ("group", "luck", "seating", "starts_when_full", "is_public")
_ROUND_DAYS = (1, 3, 7, 14, 21, 28, 42, 60, 90)
TIE_BREAKS = ("first", "second", "third")
_FORMAT_HELP = {
    Format.TABLES: "New company each round",
    Format.SWISS: "Duels between those on like points",
    Format.ROUND_ROBIN: "Duels, all against all",
    Format.DOUBLE_ROUND_ROBIN: "All against all, twice",
}


def _date_field(label: str, help_text: str, *, required: bool) -> forms.DateField:
    # Only the form that browsers send: 01/02 would be a guess.
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(
        label=label,
        help_text=help_text,
        required=required,
        input_formats=["%Y-%m-%d"],
        widget=widget,
    )


class SeasonForm(TableForm):
    """A table's form, for the clock and options that every table of the season will share."""

    name = forms.CharField(
        label="Name of the league",
        max_length=lifecycle.LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional"}),
    )
    format = forms.TypedChoiceField(coerce=Format, widget=forms.RadioSelect)
    rounds = forms.IntegerField(
        min_value=1,
        max_value=plan.MOST_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": "Automatic"}),
    )
    starts_on = _date_field("Starts on", "At noon, with those who have entered.", required=True)
    ends_on = _date_field("Over by", "Optional. Rounds share the time.", required=False)
    round_length = forms.TypedChoiceField(
        label="A round lasts at most",
        choices=[(0, "Automatic"), *((days * DAY, in_words(days * DAY)) for days in _ROUND_DAYS)],
        coerce=int,
        initial=0,
        help_text="Automatic is twice the length of a game, in whole weeks. "
        "A round closes sooner if all of its games are over.",
    )
    overrun = forms.TypedChoiceField(
        label="When a round runs out",
        choices=[(rule.value, words) for rule, words in wording.OVERRUN_RULES.items()],
        coerce=Overrun,
        initial=Overrun.BOTS.value,
        widget=forms.RadioSelect,
    )
    points = forms.CharField(
        label="Points by place",
        max_length=80,
        required=False,
        help_text="Such as 5, 3, 2, 0. Left empty, each opponent behind you is worth 1.",
    )
    knockout = forms.TypedChoiceField(
        label="Knockout at the end",
        choices=[(n, f"Duels between the top {n}" if n else "None") for n in plan.KNOCKOUTS],
        coerce=int,
        initial=0,
    )
    divisions = forms.IntegerField(min_value=1, max_value=plan.MOST_DIVISIONS, initial=1)
    promoted = forms.IntegerField(label="Go up and down", min_value=0, max_value=16, initial=2)
    lock_decks = forms.BooleanField(
        label="Lock decks", required=False, help_text="Everyone plays one deck all season."
    )
    renews = forms.BooleanField(
        label="Open the next season when this one ends",
        required=False,
        help_text="On the same terms. Members are asked again whether they will play.",
    )
    playing = forms.BooleanField(label="I am playing too", required=False, initial=True)

    def __init__(self, organiser: User, rules: AnyRules, *args: Any, **kwargs: Any) -> None:
        super().__init__(organiser, rules, *args, **kwargs)
        self.zone = organiser.zone
        fields: dict[str, Any] = self.fields
        layouts = plan.layouts_of(rules)
        formats = [f for f in Format if (max(layouts) > 2 if f == Format.TABLES else 2 in layouts)]
        fields["format"].choices = [(each.value, each.label) for each in formats]
        fields["format"].initial = formats[0].value
        sizes = [(n, f"{n}, in teams" if teams else n) for n, teams in layouts.items()]
        fields["capacity"] = forms.TypedChoiceField(
            label="Players at a table",
            choices=sizes,
            coerce=int,
            initial=plan.usual_table_size(rules),
            required=Format.TABLES in formats,
        )
        fields["starts_on"].initial = timezone.localdate() + lifecycle.SIGN_UP_TIME
        for place in TIE_BREAKS:
            choices = [
                ("", "Usual" if place == "first" else "—"),
                *((t, t.label) for t in TieBreak),
            ]
            fields[place] = forms.ChoiceField(choices=choices, required=False)
        for name in _NOT_FOR_A_SEASON:
            fields.pop(name, None)

    def keep(self, typed: QueryDict) -> None:
        """Shows what the page sent as it asked again, for another game or the expected length."""
        if self.is_bound:
            return
        whole_form = "starts_on" in typed
        # A browser sends nothing for a box that is not ticked.
        boxes = [n for n, field in self.fields.items() if isinstance(field, forms.BooleanField)]
        unticked = dict.fromkeys(boxes if whole_form else (), False)
        self.initial = {**self.initial, **unticked, **typed.dict()}

    def clean(self) -> dict[str, Any]:
        unused = {"seating": Game.Seating.JOINED, "is_public": False, "starts_when_full": False}
        day = self.cleaned_data.get("starts_on", date.max)
        if day < timezone.localdate() and day != self.initial.get("starts_on"):
            self.add_error("starts_on", "That day has passed.")
        for name in ("starts_on", "ends_on"):
            if (day := self.cleaned_data.get(name)) and not 2000 < day.year < 3000:
                self.add_error(name, "Check the year.")
        return self.cleaned_data | unused

    def start(self) -> datetime:
        noon = datetime.combine(self.cleaned_data["starts_on"], time(12), self.zone)
        return max(noon, timezone.now() + timedelta(hours=1))

    def end(self) -> datetime | None:
        last_day = self.cleaned_data["ends_on"]
        return datetime.combine(last_day, time(23, 59), self.zone) if last_day else None

    def table_size(self) -> int:
        if self.shown("format") != Format.TABLES:
            return 2
        return int(self.shown("capacity") or plan.usual_table_size(self.rules))

    def chosen_round_length(self) -> int:
        return int(self.shown("round_length") or usual_round_length(self.expected_length()))

    def automatic_round(self) -> str:
        return "" if self.shown("round_length") else in_words(self.chosen_round_length())

    def round_warning(self) -> str:
        game_length = self.expected_length()
        if warning := too_short(self.chosen_round_length(), game_length):
            return warning
        start, end = self.shown("starts_on"), self.shown("ends_on")
        if not (start and end and start <= end):
            return ""
        # Where the rounds follow from the head count, all that is known is that there is one.
        format = Format(self.shown("format"))
        typed = Plan(format=format, rounds=self.shown("rounds") or 0)
        rounds = typed.rounds_for(plan.MOST_PLAYERS if typed.rounds and not format.legs else 2)
        warning = too_short(((end - start).days + 1) * DAY // rounds, game_length)
        return warning and f"The rounds share the time until the end date. {warning}"

    def formats(self) -> list[tuple[Any, str]]:
        return [(radio, _FORMAT_HELP[Format(radio.data["value"])]) for radio in self["format"]]

    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[place] for place in TIE_BREAKS]

    def plan(self) -> Plan:
        given = self.cleaned_data
        return Plan(
            format=given["format"],
            table_size=given["capacity"] if given["format"] == Format.TABLES else 2,
            rounds=0 if given["format"].legs else given["rounds"] or 0,
            round_length=self.chosen_round_length(),
            overrun=given["overrun"],
            points=plan.points_in(given["points"]) if given["points"] else (),
            tie_breaks=tuple(TieBreak(given[place]) for place in TIE_BREAKS if given[place]),
            knockout=given["knockout"],
            divisions=given["divisions"],
            promoted=given["promoted"],
            lock_decks=given["lock_decks"],
            renews=given["renews"],
        )
