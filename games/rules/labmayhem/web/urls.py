"""Lab Mayhem's own routes."""

from django.urls import path

from games.rules.labmayhem.web import views

urlpatterns = [path("games/<slug:game_id>/battle", views.battle_preview, name="battle_preview")]
