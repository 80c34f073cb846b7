"""The cache that holds rate limits."""

import pytest

from accounts.rates import within_rate

NO_REDIS = {"BACKEND": "turnpost.cache.ForgivingRedisCache", "LOCATION": "unix:///nowhere/redis"}


@pytest.mark.parametrize("redis_is_down", [False, True])
def test_a_limit_outlasts_many_other_keys(clock, settings, redis_is_down):
    if redis_is_down:
        settings.CACHES = {"default": NO_REDIS}
    assert within_rate("pest", 1, 3600)
    for number in range(1000):
        within_rate(f"visitor {number}", 1, 3600)
    assert not within_rate("pest", 1, 3600)
