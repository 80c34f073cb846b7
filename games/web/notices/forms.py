"""The forms of the notice settings."""

from typing import Any

from django import forms

from games.models import Notice
from games.notices import preferences
from games.notices.http.outbound import LONGEST_URL
from games.notices.models import Preferences, Webhook
from games.notices.preferences import DEFAULTS, Ways

_MAILINGS = [("now", "Mail at once"), ("digest", "Daily digest"), ("off", "No mail")]
_REMINDINGS = [("now", "As my turns"), *_MAILINGS[1:]]
_PLAIN = ("digest_hour", "receipts", "brief")
_TICKS = {"inbox": "Inbox", "push": "Push", "webhook": "Webhook"}


class PreferencesForm(forms.Form):
    digest_hour = forms.TypedChoiceField(
        label="Send my digest at",
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
        coerce=int,
        help_text="A turn that is due before the digest is still mailed at once.",
    )

    receipts = forms.BooleanField(
        label="Confirm each move that I mail",
        required=False,
        help_text="A refusal, or a move that leaves you more to do, is always answered.",
    )
    brief = forms.BooleanField(
        label="Keep mail brief", required=False, help_text="A short, plain form of each mail."
    )

    def __init__(self, mine: Preferences, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(mine, name) for name in _PLAIN})
        self.mine = mine
        for kind in DEFAULTS:
            ways = preferences.chosen_ways(mine, kind)
            select = forms.Select({"aria-label": f"{Notice.Kind(kind).label}: mail"})
            self.fields[f"{kind}_email"] = forms.ChoiceField(
                choices=_REMINDINGS if kind == Notice.Kind.REMINDER else _MAILINGS,
                initial=ways.email,
                widget=select,
            )
            for way, label in _TICKS.items():
                barred = way == "webhook" and kind in preferences.NEVER_POSTED
                self.fields[f"{kind}_{way}"] = forms.BooleanField(
                    label=label,
                    required=False,
                    initial=getattr(ways, way) and not barred,
                    disabled=barred,
                )

    def rows(self) -> list[tuple[str, forms.BoundField, list[forms.BoundField]]]:
        return [
            (
                str(Notice.Kind(kind).label),
                self[f"{kind}_email"],
                [self[f"{kind}_{way}"] for way in _TICKS],
            )
            for kind in DEFAULTS
        ]

    def save(self) -> None:
        chosen = {
            str(kind): Ways(*(self.cleaned_data[f"{kind}_{way}"] for way in ("email", *_TICKS)))
            for kind in DEFAULTS
        }
        preferences.choose_ways(self.mine, chosen)
        for name in _PLAIN:
            setattr(self.mine, name, self.cleaned_data[name])
        self.mine.save(update_fields=["ways", *_PLAIN])


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        max_length=LONGEST_URL,
        help_text="From a Discord channel’s Integrations, or a Slack app’s Incoming Webhooks.",
        widget=forms.URLInput({"placeholder": "https://", "autocomplete": "off"}),
    )
    style = forms.ChoiceField(
        label="Format", required=False, choices=[("", "Tell from the URL"), *Webhook.Style.choices]
    )
