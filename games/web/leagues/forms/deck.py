"""The form on which an entrant brings a season's deck."""

from django import forms

_LONGEST_LIST = 20_000


class DeckForm(forms.Form):
    deck = forms.ChoiceField(label="Ready and saved decks", required=False)
    text = forms.CharField(
        label="Or paste a list",
        required=False,
        max_length=_LONGEST_LIST,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
