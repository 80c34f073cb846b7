"""The cache that holds rate limits."""

import pytest
from django.core.cache import cache
from redis import Redis

from accounts.rates import within_rate
from turnpost.cache import ForgivingRedisCache

NO_REDIS = {"BACKEND": "turnpost.cache.ForgivingRedisCache", "LOCATION": "unix:///nowhere/redis"}


@pytest.mark.parametrize("redis_is_down", [False, True])
def test_a_limit_outlasts_many_other_keys(clock, settings, redis_is_down):
    if redis_is_down:
        settings.CACHES = {"default": NO_REDIS}
    assert within_rate("pest", 1, 3600)
    for number in range(1000):
        within_rate(f"visitor {number}", 1, 3600)
    assert not within_rate("pest", 1, 3600)


def test_clearing_it_spares_whatever_else_is_in_redis(settings, redis):
    settings.CACHES = {"default": NO_REDIS | {"LOCATION": redis.url}}
    ForgivingRedisCache.down_until = 0
    with Redis.from_url(redis.url) as client:
        client.set("celery", "a wake-up")
        assert within_rate("pest", 1, 3600)
        assert client.dbsize() == 2
        cache.clear()
        assert client.keys() == [b"celery"]
