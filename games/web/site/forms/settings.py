"""The forms of a player's own settings."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import QueryDict
from django.utils import timezone

from accounts.models import LONGEST_NAME, User
from accounts.plain_text import one_line
from games.play.clocks import vacations

_USUAL_SLEEP = {"sleep_from": time(23), "sleep_until": time(7)}  # suggested on a first visit


@cache
def zones() -> dict[str, str]:
    """Old names too, since some browsers still say Asia/Calcutta."""
    names = sorted(name for name in available_timezones() if "/" in name)
    return {"UTC": "UTC"} | {name: name.replace("_", " ") for name in names}


def _time_field(label: str) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.Select)


def _half_hours(current: time | None) -> list[tuple[str, str]]:
    moments = {time(hour, minute) for hour in range(24) for minute in (0, 30)}
    moments |= {current} if current else set()
    return [("", "Not set"), *((str(moment), f"{moment:%H:%M}") for moment in sorted(moments))]


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    name = forms.CharField(
        label="Display name",
        max_length=LONGEST_NAME,
        help_text="Other players see this, and never your address.",
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
    time_zone = forms.ChoiceField(help_text="Every deadline is shown in this zone.")
    sleep_from = _time_field("Asleep from")
    sleep_until = _time_field("Until")

    class Meta:
        model = User
        fields = ["name", "time_zone", "sleep_from", "sleep_until"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["time_zone"].choices = {self.instance.time_zone: self.instance.time_zone} | zones()
        for name, usual in _USUAL_SLEEP.items():
            fields[name].widget.choices = _half_hours(self.initial[name])
            if not self.instance.is_introduced and self.initial[name] is None:
                self.initial[name] = usual

    def clean_name(self) -> str:
        if name := one_line(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Give a name that others can read.")

    def introduce(self) -> None:
        self.instance.is_introduced = True
        self.instance.save(update_fields=[*self.fields, "is_introduced"])


class Introduction:
    """The profile's questions on a page that seats someone, if they have never answered them."""

    def __init__(self, user: User, posted: QueryDict) -> None:
        self.user = user
        self.form: ProfileForm | None = None
        if not user.is_introduced:
            # A copy, so that a refused name does not show in the page's own menu.
            self.user = User.objects.get(pk=user.pk)
            self.form = ProfileForm(posted if "time_zone" in posted else None, instance=self.user)
            self.form.fields["time_zone"].help_text = ""

    def is_valid(self) -> bool:
        return self.form is None or not self.form.errors

    def save(self) -> User:
        """Before they are seated, since a clock keeps the hours that it began with."""
        if self.form and self.form.is_valid():
            self.form.introduce()
        return self.user


class VacationForm(forms.Form):
    first_day = forms.DateField(
        initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    last_day = forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        today = timezone.localdate()
        if first and first < today:
            self.add_error("first_day", "A vacation cannot begin in the past.")
        elif first and last and last < first:
            self.add_error("last_day", "The last day comes before the first.")
        elif last and last > today + 2 * vacations.FURTHEST_AHEAD:
            self.add_error("last_day", "That is too far ahead.")
        return self.cleaned_data

    def book(self, user: User) -> None:
        """Whole days in the player's zone, or from now if the first is today."""
        days = self.cleaned_data["first_day"], self.cleaned_data["last_day"] + timedelta(days=1)
        begins, ends = (datetime.combine(day, time(), user.zone).astimezone(UTC) for day in days)
        begins = max(begins, timezone.now())
        vacations.take(user, ends - begins, begins)
