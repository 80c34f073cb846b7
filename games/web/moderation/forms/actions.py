"""The form for each action on a game, and which actions fit a table as it stands."""

from typing import Any

from django import forms
from django.http import QueryDict

from games.models import Game, Seat
from games.moderation.actions import ACTIONS
from games.moderation.handlers import Particulars
from games.play.projection import TableFacts
from games.web.moderation.forms.reports import Length, reason

# Each action's icon, and what it does.
ABOUT = {
    "nudge": ("bell", "Reminds whoever the game is waiting for."),
    "extend": ("clock", "Adds to a waiting player's clock."),
    "replace": ("users", "Gives a seat to a substitute once they accept, or to a bot at once."),
    "withdraw": ("x", "Takes back a substitute's invitation before it is accepted."),
    "pause": ("pause", "Stops the clocks and refuses moves until a moderator resumes it."),
    "resume": ("play", "Restarts the clocks and sends the waiting players a fresh turn notice."),
    "resend": ("send", "Sends the turn notice, or the result, again."),
    "default": ("bot", "Plays what a timeout would, without counting a missed decision."),
    "retry": ("hourglass", "Has the sweep take the game up again without waiting."),
    "rewind": ("undo", "Goes back to an earlier decision. Cards played since stay known."),
    "adjudicate": ("trophy", "Ends the game with the places that you give. It cannot be reopened."),
    "correct": ("edit", "Replaces the result. Standings and ratings follow."),
    "void": ("ban", "The game counts for nobody. It cannot be reopened."),
    "reveal": ("eye", "Shows you hidden cards, once. The table is told."),
}

# These would do something else if the game had moved since the form was drawn.
_NEED_A_FRESH_PAGE = ("default", "rewind", "adjudicate", "correct")
_ALL_SEATS = {
    "nudge": "Everyone who is waited for",
    "extend": "Everyone who is waited for",
    "resend": "Everyone concerned",
    "reveal": "Every player",
}


def fitting(table: TableFacts, *, set_aside: bool) -> list[str]:
    if table.status == Game.Status.OVER:
        is_void = table.ending == Game.Ending.VOID
        return ["resend", "correct"] if is_void else ["resend", "correct", "void"]
    if table.status != Game.Status.PLAYING:
        return ["void"] if table.status == Game.Status.LOBBY else []
    unfit = {"correct", *(("nudge", "resend", "default") if table.pause else ("resume",))}
    unfit |= {"pause"} if table.pause == Game.Pause.MODERATOR else set()
    unfit |= {"resume"} if table.pause == Game.Pause.SUSPENSION else set()
    unfit |= {"extend"} if table.clock.kind == "relaxed" else set()
    unfit |= set() if set_aside else {"retry"}
    return [name for name in ABOUT if name not in unfit]


class ActionForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, action: str, table: TableFacts, on_offer: list[Seat]
    ) -> None:
        super().__init__(data)
        self.table = table
        if "seat" in ACTIONS[action].reads:
            self.fields["seat"] = self._seat_field(action, on_offer)
        if action == "extend":
            self.fields["length"] = Length(label="By how long", initial="24h", help_text="12h, 2d")
        if action == "replace":
            self._add_substitute()
        if action == "rewind":
            unchosen = {"required": "Choose the point to go back to."}
            self.fields["point"] = forms.IntegerField(error_messages=unchosen)
        if action in ("adjudicate", "correct"):
            self._add_result()
        if action in _NEED_A_FRESH_PAGE:
            self.fields["stamp"] = forms.IntegerField(required=False, widget=forms.HiddenInput)
        self.fields["reason"] = reason("Everyone at the table reads this.")

    def _seat_field(self, action: str, on_offer: list[Seat]) -> forms.Field:
        choices = [(str(seat.number), self.table.names[seat.number]) for seat in on_offer]
        if action in _ALL_SEATS and len(choices) > 1:
            choices.insert(0, ("all", _ALL_SEATS[action]))
        return forms.ChoiceField(
            label="Player",
            choices=choices,
            widget=forms.RadioSelect,
            initial=choices[0][0] if choices and action not in ("replace", "reveal") else None,
            error_messages={"invalid_choice": "That player cannot be chosen now. Look again."},
        )

    def _add_substitute(self) -> None:
        self.fields["by"] = forms.ChoiceField(
            label="Who takes the seat",
            choices=[("person", "A person, by invitation"), ("bot", "A bot, at once")],
            initial="person",
            widget=forms.RadioSelect,
        )
        self.fields["substitute"] = forms.CharField(
            label="The person's email address",
            help_text="They must not have played in this game or moderated it.",
            max_length=400,
            required=False,
            widget=forms.TextInput({"inputmode": "email", "autocapitalize": "off"}),
        )

    def _add_result(self) -> None:
        for seat in self.table.seats:
            self.fields[f"place{seat.number}"] = forms.IntegerField(
                label=f"Place of {seat.name}",
                min_value=1,
                max_value=len(self.table.seats),
                initial=seat.place,
            )
            self.fields[f"score{seat.number}"] = forms.IntegerField(
                label=f"Score of {seat.name}", required=False, initial=seat.score
            )

    @property
    def result_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        numbers = [seat.number for seat in self.table.seats if f"place{seat.number}" in self.fields]
        return [(self[f"place{n}"], self[f"score{n}"]) for n in numbers]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("by") == "person" and not given.get("substitute"):
            self.add_error("substitute", "Give the address to invite, or choose a bot.")
        if given.get("by") == "bot" and given.get("substitute"):
            self.add_error("substitute", "You chose a bot. Choose a person, or empty this.")
        return given

    def order(self) -> Particulars:
        given, seats = self.cleaned_data, range(len(self.result_rows))
        return Particulars(
            seat=None if given.get("seat", "all") == "all" else int(given["seat"]),
            seconds=given.get("length"),
            substitute=given.get("substitute") or None,
            point=given.get("point"),
            places=[given[f"place{n}"] for n in seats],
            scores=[given[f"score{n}"] or 0 for n in seats],
            stamp=given.get("stamp"),
        )
