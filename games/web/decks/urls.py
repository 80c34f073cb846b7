"""Routes of the deck pages."""

from django.urls import path

from games.web.decks.views import builder, card_sets, cards, choosing, decks

urlpatterns = [
    path("cards/<slug:slug>", cards.cards, name="cards"),
    path("decks", decks.decks, name="decks"),
    path("decks/new", builder.builder, name="new_deck"),
    path("decks/ready", decks.ready_deck, name="ready_deck"),
    path("decks/sets/new", card_sets.card_set, name="new_card_set"),
    path("decks/sets/guide", card_sets.guide, name="card_set_guide"),
    path("decks/sets/standard/download", card_sets.download_standard, name="standard_card_set"),
    path("decks/sets/<slug:set_id>", card_sets.card_set, name="card_set"),
    path("decks/sets/<slug:set_id>/download", card_sets.download, name="download_card_set"),
    path("decks/sets/<slug:set_id>/delete", card_sets.delete, name="delete_card_set"),
    path("decks/<slug:deck_id>", builder.builder, name="deck"),
    path("decks/<slug:deck_id>/export", decks.export_deck, name="export_deck"),
    path("decks/<slug:deck_id>/delete", decks.delete_deck, name="delete_deck"),
    path("games/<slug:game_id>/deck", choosing.game_deck, name="game_deck"),
    path("games/<slug:game_id>/cards", cards.game_cards, name="game_cards"),
]
