"""Moderation's background work."""

from games.duties import duty
from games.moderation import address_news, departures, restitution

duty(departures.CLEAR, departures.clear_stranded, has_work=departures.any_stranded, every=30)
duty(restitution.GIVE_BACK, restitution.give_back_the_rest, has_work=restitution.any_owed, every=30)
duty("moderation.addresses", address_news.tell_tables, has_work=address_news.any_due, every=30)
