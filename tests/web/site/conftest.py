"""Clients and lobbies for the tests of the site's own pages."""

import pytest
from django.test import Client

from games.play.lobby import lobbies
from tests.support.tables import player


@pytest.fixture
def visit(db):
    """`visit(user)` gives a client that is signed in as them."""

    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def ada(db):
    return player("Ada")


@pytest.fixture
def ben(db):
    return player("Ben")


@pytest.fixture
def game(ada):
    """A private lobby for three, hosted by Ada."""
    return lobbies.create_table(ada, lobbies.Terms(rules="antidote", capacity=3, name="Fumes"))


@pytest.fixture
def act(visit, game):
    """`act(user, "start")` presses a button of the lobby, and gives the page that follows."""

    def press(user, action, **fields):
        return visit(user).post(f"/games/{game.pk}/lobby", {"do": action, **fields}, follow=True)

    return press
