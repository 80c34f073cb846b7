"""Bringing people into a group: its link, and a roster that is previewed before it is invited."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.uploads import ENCODINGS
from games.engine.refusals import Faults, Refusal
from games.leagues.groups import invitations, playgroups, roster
from games.leagues.groups.roster import files
from games.leagues.groups.roster.columns import layout_of
from games.leagues.groups.roster.table import table_in
from games.leagues.models import GroupInvitation
from games.models import Playgroup
from games.web.access import signed_in
from games.web.flash import flashing
from games.web.leagues.access import of_group, organiser_context
from games.web.leagues.forms.group import ColumnsForm, RosterForm


class EncodingForm(forms.Form):
    """Carries the file's bytes, so that it can be read another way without being chosen again."""

    original = forms.CharField(widget=forms.HiddenInput)
    encoding = forms.ChoiceField(
        label="Do the names look wrong? Choose the file’s encoding",
        choices=ENCODINGS.items(),
        required=False,
    )

    def clean_original(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["original"], validate=True)
        except ValueError:
            raise ValidationError("Choose the file again.") from None


@login_required
@of_group
def invite(request: HttpRequest, group: Playgroup) -> HttpResponse:
    context = organiser_context(request, group)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_valid():
        try:
            contents = _contents(form, context)
            text = contents.text
            # What was chosen for the last list says nothing about a new file.
            columns = roster.Columns() if request.FILES else _chosen_columns(request.POST)
            # The box now holds what was read, so that a bad row can be mended there.
            form = RosterForm({"roster": text})
            context |= {"text": text, "file_note": contents.note}
            found = layout_of(table_in(text), roster.Columns())
            if len(found.labels) > 1:
                context["columns"] = ColumnsForm(found, columns)
                context["is_guessed"] = found.are_names_guessed and not columns.name
            listed = roster.read_roster(text, columns)
            if "send" in request.POST:
                sent = invitations.invite(group.pk, signed_in(request), listed.people)
                messages.success(request, f"{sent} invitation{'' if sent == 1 else 's'} sent.")
                return redirect(group)
            context |= _preview(group, listed)
        except ValidationError as error:
            form.add_error("file", error)
        except Faults as faults:
            context["faults"] = faults.faults
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    answered = GroupInvitation.Status.ACCEPTED, GroupInvitation.Status.WITHDRAWN
    context |= {
        "form": form,
        "link": settings.SITE_URL + reverse("group_link", args=[group.join_code]),
        "invitations": group.invitations.exclude(status__in=answered).order_by("-sent_at")[:500],
    }
    return render(request, "leagues/invite.html", context)


def _contents(form: RosterForm, context: dict[str, Any]) -> files.Contents:
    """Of the file or else the box. Offers the encodings first, since the file may be unreadable."""
    data, encoding = _file_bytes(form)
    if not data:
        return files.Contents(files.as_list(form.cleaned_data["roster"]))
    # Plain ASCII reads alike in every encoding. UTF-16 differs by its NULs.
    could_differ = not files.is_workbook(data) and (not data.isascii() or b"\0" in data)
    if could_differ and len(data) <= roster.MOST_BYTES:
        shown = {"original": b64encode(data).decode(), "encoding": encoding}
        context["picker"] = EncodingForm(initial=shown)
    return files.contents_of(data, encoding=encoding)


def _chosen_columns(posted: QueryDict) -> roster.Columns:
    parts = roster.Columns.__struct_fields__
    return roster.Columns(**{part: posted.get(f"column-{part}", "") for part in parts})


def _file_bytes(form: RosterForm) -> tuple[bytes, str]:
    """A new file, or the last one with the encoding that was chosen for it."""
    if file := form.cleaned_data["file"]:
        return file.read(files.MOST_FILE_BYTES + 1), ""
    if "original" not in form.data:
        return b"", ""
    picker = EncodingForm(form.data)
    if not picker.is_valid():
        raise ValidationError("The file could not be read again. Choose it once more.")
    return picker.cleaned_data["original"], picker.cleaned_data["encoding"]


def _preview(group: Playgroup, listed: roster.Roster) -> dict[str, Any]:
    verdicts = invitations.preview(group, listed.people)
    to_send = sum(not verdict.skipped for verdict in verdicts)
    return {"verdicts": verdicts, "listed": listed, "to_send": to_send}


@require_POST
@login_required
@of_group
def new_link(request: HttpRequest, group: Playgroup) -> HttpResponse:
    with flashing(request, "The group has a new link. The old one no longer works."):
        playgroups.new_link(group.pk, signed_in(request))
    return redirect("group_invite", group.pk)


@require_POST
@login_required
@of_group
def withdraw(request: HttpRequest, group: Playgroup, invitation_id: int) -> HttpResponse:
    with flashing(request, "The invitation is withdrawn."):
        invitations.withdraw(group.pk, signed_in(request), invitation_id)
    return redirect("group_invite", group.pk)
