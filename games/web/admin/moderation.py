"""The admin of moderation's own records. A report's sender is not among them."""

from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import AuditEntry, KnownName
from games.moderation import reports
from games.moderation.models import Loss, Report, Sanction
from games.web.access import signed_in
from games.web.admin.base import RestrictedAdmin, window


class Reports(RestrictedAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports.visible_to(signed_in(request))

    def view_on_site(self, obj: Report) -> str:
        return obj.get_absolute_url()


class AuditEntries(RestrictedAdmin):
    def what(self, entry: AuditEntry) -> str:
        return entry.deed

    def why(self, entry: AuditEntry) -> str:
        return entry.reason


window(
    Report,
    "filed_at about category subject game assignee outcome",
    more="text staff_only closed_at",
    search="=id text subject__name",
    filters="outcome about category",
    base=Reports,
)
window(
    Sanction,
    "imposed_at kind user by game until lifted_at",
    more="reason",
    search="user__name reason",
    filters="kind",
)
window(Loss, "what sanction game", search="sanction__user__name", filters="what")
window(
    AuditEntry,
    "at actor capacity action what why",
    more="subject",
    search="actor__name subject__name",
    filters="action capacity",
    base=AuditEntries,
)
window(KnownName, "text user", search="text user__name")
