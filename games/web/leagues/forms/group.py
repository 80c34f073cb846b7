"""The forms of a group: its settings and its roster."""

from django import forms
from msgspec.structs import asdict

from games.leagues.groups import playgroups
from games.leagues.groups.roster.columns import NONE, Columns, Layout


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
        label="Or choose a file",
        help_text="A spreadsheet (.xlsx, .ods, CSV) or contacts (.vcf).",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,.vcf,text/*"}),
    )


class ColumnsForm(forms.Form):
    """Offers a roster's columns. The roster's reader checks what is chosen."""

    address = forms.ChoiceField(label="Email address", required=False)
    name = forms.ChoiceField(label="Name, or first name", required=False)
    last_name = forms.ChoiceField(label="Last name, if it stands apart", required=False)
    zone = forms.ChoiceField(label="Time zone", required=False)

    def __init__(self, found: Layout, chosen: Columns) -> None:
        super().__init__(initial=asdict(chosen), prefix="column")
        first, last, *_ = [*(found.names[0] if found.names else []), None, None]
        automatic = {"address": found.address, "name": first, "last_name": last, "zone": found.zone}
        columns = [(str(n + 1), f"{n + 1}: {label}") for n, label in found.labels.items()]
        for part, column in automatic.items():
            label = "Automatic"
            if found.address is not None:
                label += ": none" if column is None else f": {found.labels[column]}"
            choices = [("", label), *columns]
            if part != "address":
                choices.append((NONE, "None"))
            self.fields[part].widget.choices = choices
