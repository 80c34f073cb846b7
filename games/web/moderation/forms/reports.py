"""The forms of reports and sanctions, and what every form of this part shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from accounts.models import LONGEST_NAME
from accounts.plain_text import one_line
from games.audit import audit_log
from games.engine.refusals import Refusal
from games.moderation import reports
from games.moderation.models import Report, Sanction
from games.play.clocks.durations import seconds_in

LONGEST_SEARCH = 100


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def searched(request: HttpRequest) -> str:
    return one_line(request.GET.get("q", "")[:LONGEST_SEARCH])


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """Shows a refusal above the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


def words(label: str, help_text: str, longest: int, *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        max_length=longest,
        required=required,
        widget=forms.Textarea({"rows": 3}),
    )


def reason(help_text: str) -> forms.CharField:
    return words("Reason", help_text, audit_log.LONGEST_REASON)


class Length(forms.CharField):
    """A length of time as it is typed, cleaned to seconds."""

    def clean(self, value: Any) -> int | None:
        typed = super().clean(value)
        try:
            return seconds_in(typed) if typed else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class ReasonForm(forms.Form):
    reason = reason("The player reads this. If it is about a group's game, so can the group.")


class UnsuppressForm(forms.Form):
    ALL = "all"

    address = forms.CharField(
        max_length=254, help_text="Or “all”, for every address that was stopped by a bounce."
    )
    reason = reason("This goes in the audit log.")


class TrustForm(forms.Form):
    trusted = forms.BooleanField(
        label="May reveal hands",
        help_text="Only in games that they moderate and have not played in.",
        required=False,
    )
    reason = reason("For the audit log.")


class RenameForm(forms.Form):
    name = forms.CharField(label="New name", max_length=LONGEST_NAME)
    reason = reason("The player reads this.")


class AddressForm(forms.Form):
    address = forms.CharField(
        label="New address",
        max_length=400,
        widget=forms.EmailInput({"autocomplete": "off"}),
        help_text="Be sure that it is theirs: whoever reads it can sign in and see their cards.",
    )
    reason = reason("It is mailed to both addresses. Their live tables are told of the change.")


class SanctionForm(forms.Form):
    kind = forms.ChoiceField(
        label="Sanction",
        widget=forms.RadioSelect,
        initial=Sanction.Kind.WARNING,
        choices=[
            (Sanction.Kind.WARNING, "Warn"),
            (Sanction.Kind.MUTE, "Mute: no chat at any table"),
            (Sanction.Kind.SUSPENSION, "Suspend: seats go to each table's absence policy"),
            (Sanction.Kind.BAN, "Ban: a suspension with no end"),
        ],
    )
    length = Length(
        label="For how long", required=False, help_text="For a mute or suspension: 12h, 7 days."
    )
    reason = reason("The player reads this, and can appeal.")


class TableSanctionForm(forms.Form):
    player = forms.TypedChoiceField(coerce=int, widget=forms.RadioSelect)
    kind = forms.ChoiceField(
        label="Sanction",
        widget=forms.RadioSelect,
        initial=Sanction.Kind.WARNING,
        choices=[(Sanction.Kind.WARNING, "Warn"), (Sanction.Kind.MUTE, "Mute at this table")],
    )
    length = Length(label="For how long", required=False, help_text="For a mute: 12h, 7 days.")
    reason = reason("The player reads this, and so can the members of the game's group.")


class ReportForm(forms.Form):
    category = forms.ChoiceField(
        label="What is wrong?", choices=Report.Category, widget=forms.RadioSelect
    )
    text = words(
        "What happened?",
        "A moderator may be playing too, so say nothing of your cards.",
        reports.LONGEST_TEXT,
        required=False,
    )
    staff_only = forms.BooleanField(
        label="Send it to the site's staff only",
        help_text="Otherwise the group's organisers see it too.",
        required=False,
    )


class AppealForm(forms.Form):
    text = words("Why was the decision wrong?", "You can appeal once.", reports.LONGEST_TEXT)


class OutcomeForm(forms.Form):
    outcome = forms.ChoiceField(choices=Report.Outcome, widget=forms.RadioSelect)
    reply = words(
        "Reply", "It goes to whoever sent this, without your name.", audit_log.LONGEST_REASON
    )


class DeletionForm(forms.Form):
    address = forms.CharField(
        label="Type your email address to confirm",
        max_length=400,
        widget=forms.EmailInput({"autocomplete": "off"}),
    )
