"""The form that changes a season's terms: the one that set it up, with what can still change."""

from datetime import datetime
from typing import Any

from django import forms
from msgspec.structs import asdict, replace

from accounts.models import User
from games.engine.rules import AnyRules
from games.leagues.models import League
from games.leagues.scoring.figures import figure
from games.leagues.seasons import amendments
from games.leagues.seasons.plan import settled
from games.play.clocks.durations import in_words
from games.web.leagues.forms.season import TIE_BREAKS, SeasonForm

_LIMIT_FIELDS = {"fixed": "limit", "bank": "bank", "relaxed": "reminder"}
_LENGTHS = (*_LIMIT_FIELDS.values(), "increment", "round_length")
_PACE = (
    "name",
    "ends_on",
    "renews",
    "clock",
    "weekends_off",
    "vacation_days",
    "absence",
    *_LENGTHS,
)


class TermsForm(SeasonForm):
    # A page that was opened before the start must not seem to save what can no longer change.
    status = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, organiser: User, league: League, rules: AnyRules, posted: Any) -> None:
        super().__init__(organiser, rules, posted)
        self.league = league
        self.initial = self._present_answers()
        fields: dict[str, Any] = self.fields
        for name in _LENGTHS:  # the operator's command takes lengths that the form does not offer
            if length := self.initial.get(name):
                offered = dict(fields[name].choices) | {length: in_words(length)}
                fields[name].choices = sorted(offered.items())
        if rules.decks and rules.slug == league.rules:
            self._offer_present_cards(rules.decks.standard_set())
        del fields["playing"]
        if league.status != League.Status.SIGN_UP:
            open_to_change = _PACE if league.status == League.Status.RUNNING else ("name",)
            self.fields = {name: fields[name] for name in ("status", *open_to_change)}

    def _present_answers(self) -> dict[str, Any]:
        league = self.league
        plan, clock = league.plan, league.terms.clock
        answers = {
            "status": league.status,
            "name": league.name,
            "starts_on": league.starts_at.astimezone(self.zone).date(),
            "ends_on": league.ends_at and league.ends_at.astimezone(self.zone).date(),
            "clock": clock.kind,
            _LIMIT_FIELDS[clock.kind]: clock.limit,
            **({"increment": clock.increment} if clock.increment else {}),
            "weekends_off": clock.weekends_off,
            "vacation_days": clock.vacation_days,
            "absence": league.terms.absence,
            **asdict(plan),
            "rounds": plan.rounds or None,
            "points": "",
        }
        if self.rules.slug != league.rules:
            return {name: value for name, value in answers.items() if name != "format"}
        # Usual answers stay empty, so that they follow a change of format or of table size.
        usual = settled(replace(plan, points=(), tie_breaks=()), self.rules)
        if plan.points != usual.points:
            answers["points"] = ", ".join(map(figure, plan.scale))
        if plan.tie_breaks != usual.tie_breaks:
            answers |= zip(TIE_BREAKS, plan.tie_breaks, strict=False)
        options = {f"option_{name}": value for name, value in league.terms.options.items()}
        return answers | options | {"capacity": plan.table_size}

    def _offer_present_cards(self, standard: str) -> None:
        """The season holds a copy, whose original may since have been changed or deleted."""
        if self.league.card_set_text == standard:
            return
        saved: Any = self.fields["card_set"]
        self.fields["card_set"] = forms.TypedChoiceField(
            choices=[("present", "The season’s present cards"), *saved.choices],
            coerce=lambda key: self.league.card_set if key == "present" else saved.clean(key),
            initial="present",
            required=False,
        )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("status") != self.league.status:
            raise forms.ValidationError(amendments.MOVED_ON)
        return {"card_set": None, **self.initial, **super().clean()}

    def round_warning(self) -> str:
        return super().round_warning() if "round_length" in self.fields else ""

    def start(self) -> datetime:
        return super().start() if "starts_on" in self.changed_data else self.league.starts_at

    def end(self) -> datetime | None:
        return super().end() if "ends_on" in self.changed_data else self.league.ends_at
