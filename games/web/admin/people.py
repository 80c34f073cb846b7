"""The admin of accounts and playgroups."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import ApiToken, Block, SignInLink, User
from games.models import Membership, Playgroup
from games.moderation import identities
from games.web.access import signed_in
from games.web.admin.base import RestrictedAdmin, window


class UserAdmin(RestrictedAdmin):
    """No address or password can be set here: either would open the account and its hands."""

    def editable_for(self, request: HttpRequest, obj: User | None) -> tuple[str, ...]:
        if obj and not obj.is_active:
            return ()
        return ("name", "is_staff") if signed_in(request).is_superuser else ("name",)

    def view_on_site(self, obj: User) -> str:
        return f"/moderation/people/{obj.pk}"

    def about(self, obj: User) -> dict[str, Any]:
        return {"subject": obj}

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "name" in form.changed_data and obj != request.user:
            identities.tell_of_new_name(obj, form.cleaned_data["reason"])


class Blocks(RestrictedAdmin):
    """Nobody is told who blocks them, and staff play too."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Block]:
        return Block.objects.exclude(blocked=signed_in(request))


class Playgroups(RestrictedAdmin):
    editable = ("name", "description", "is_open")

    def about(self, obj: Playgroup) -> dict[str, Any]:
        return {"group_id": obj.pk}


window(
    User,
    "name email is_staff is_active joined_at",
    more="is_superuser time_zone sleep_from sleep_until muted_until suspended_until",
    search="name email",
    filters="is_staff is_active joined_at",
    base=UserAdmin,
)
window(EmailAddress, "email user primary verified", search="email user__name", filters="verified")
window(Block, "user blocked", search="user__name blocked__name", base=Blocks)
window(SignInLink, "expires_at user address", search="user__name address")
window(ApiToken, "created_at name user", search="name user__name")
window(Playgroup, "name is_open created_at", more="description", search="name", base=Playgroups)
window(Membership, "joined_at user group role", search="user__name group__name", filters="role")
