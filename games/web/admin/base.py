"""The base of every model's admin: a window that shows the fields it names, and no others."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.core.exceptions import FieldDoesNotExist
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from accounts.mentions import mention
from accounts.models import User
from accounts.plain_text import one_line
from games.audit import audit_log
from games.models import Capacity, Game
from games.web.access import signed_in
from games.web.admin.sites import site

# Django's classes are generic only to the type checker.
ModelAdmin: Any = admin.ModelAdmin
ModelForm: Any = forms.ModelForm

_COMPARISONS = {"id", "exact", "isnull", "gte", "lt"}  # all that the side filters use


def not_live(path: str = "game") -> Q:
    """During a game even the number and times of some rows give a private move away."""
    return ~Q(**{f"{path}__status": Game.Status.PLAYING})


class EditWithReason(ModelForm):  # type: ignore[misc]
    reason = forms.CharField(
        max_length=audit_log.LONGEST_REASON,
        help_text="For the audit log. A player whom you rename reads it too.",
    )

    def clean_name(self) -> str:
        if not (name := one_line(self.cleaned_data["name"])):
            raise forms.ValidationError("Give a name.")
        return name


class RestrictedAdmin(ModelAdmin):  # type: ignore[misc]
    more: ClassVar[tuple[str, ...]] = ()  # on a row's page, after `list_display`
    editable: ClassVar[tuple[str, ...]] = ()
    rows: ClassVar[Q] = Q()

    actions = None
    form = EditWithReason
    list_per_page = 50
    show_full_result_count = False
    view_on_site: Any = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return site.has_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return site.has_permission(request) and bool(self.editable_for(request, obj))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def editable_for(self, request: HttpRequest, obj: Any) -> tuple[str, ...]:
        return self.editable

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return self.model._default_manager.filter(self.rows)  # type: ignore[no-any-return]

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        return [name for name in self.list_display if self._is_relation(name)]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        shown = [*self.list_display, *self.more]
        return [*shown, "reason"] if self.editable_for(request, obj) else shown

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        editable = self.editable_for(request, obj)
        return [name for name in (*self.list_display, *self.more) if name not in editable]

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django would filter on any field, so `?secret__startswith=a` could spell a secret out."""
        field, *rest = lookup.split("__")
        return field in (*self.list_display, *self.more) and set(rest) <= _COMPARISONS

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        changed = [name for name in form.changed_data if name != "reason"]
        obj.save(update_fields=changed)
        if changed:
            labels = ", ".join(str(form.fields[name].label).lower() for name in changed)
            whose = mention(obj) if isinstance(obj, User) else obj
            deed, reason = f"changed the {labels} of {whose}", form.cleaned_data["reason"]
            audit_log.record(
                signed_in(request), Capacity.STAFF, "edit", deed, reason, **self.about(obj)
            )

    def about(self, obj: Any) -> dict[str, Any]:
        """Whom an edit concerns, as `audit.record` takes it."""
        return {}

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> None:
        """Django's own log would keep a name that the audit log can erase."""

    def _is_relation(self, name: str) -> bool:
        try:
            return bool(self.model._meta.get_field(name).is_relation)
        except FieldDoesNotExist:
            return False


def window(
    model: type[Model],
    columns: str,
    *,
    more: str = "",
    search: str = "",
    filters: str = "",
    rows: Q | None = None,
    base: type[RestrictedAdmin] = RestrictedAdmin,
) -> None:
    """Registers a model's admin. Each string is field names, apart by spaces."""
    site.register(
        model,
        base,
        list_display=tuple(columns.split()),
        more=tuple(more.split()),
        search_fields=tuple(search.split()),
        list_filter=tuple(filters.split()),
        rows=rows or Q(),
    )
