"""The forms of a group: its settings and its roster."""

from django import forms

from games.leagues.groups import playgroups


class GroupForm(forms.Form):
    name = forms.CharField(max_length=playgroups.LONGEST_NAME)
    description = forms.CharField(
        max_length=playgroups.LONGEST_DESCRIPTION,
        required=False,
        widget=forms.Textarea({"rows": 3, "placeholder": "Optional"}),
    )
    is_open = forms.BooleanField(
        label="Open to everyone",
        required=False,
        help_text="Anyone can see its members and standings, watch its league games, and join. "
        "A private group is joined by its link or an invitation, and only its members see its "
        "league games, past ones included.",
    )


class RosterForm(forms.Form):
    roster = forms.CharField(
        label="Paste names and addresses",
        required=False,
        strip=False,
        help_text="One person a line, a mail’s To line, or cells copied from a spreadsheet.",
        widget=forms.Textarea(
            {
                "rows": 7,
                "spellcheck": "false",
                "autocapitalize": "off",
                "placeholder": "Ada <ada@example.org>\nBen, ben@example.org\ncleo@example.org",
            }
        ),
    )
    file = forms.FileField(
        label="Or choose a CSV file",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv,text/plain"}),
    )
