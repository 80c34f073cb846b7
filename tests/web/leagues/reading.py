"""Opening a page as somebody, and reading its words."""

import re

from django.test import Client


def browser(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


def plain(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def words(response):
    assert response.status_code == 200
    return plain(response.text)
