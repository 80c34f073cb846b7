"""A Redis cache that falls back to this process's memory while Redis is out of reach.

It holds nothing that must last, only rate limits, so an outage fails no request.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_RETRY_AFTER = 5.0  # seconds, so that a frozen Redis costs one timeout and not one a call

_MOST_KEYS = 50_000


class MemoryCache(LocMemCache):
    """With Django's 300 keys, a stream of new ones would push a rate limit out."""

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params | {"OPTIONS": {"MAX_ENTRIES": _MOST_KEYS}})


_local = MemoryCache("redis-fallback", {})


def _forgiving(name: str) -> Callable[..., Any]:
    def call(cache: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.down_until:
            try:
                return getattr(RedisCache, name)(cache, *args, **kwargs)
            except RedisError:
                ForgivingRedisCache.down_until = time.monotonic() + _RETRY_AFTER
        return getattr(_local, name)(*args, **kwargs)

    return call


class ForgivingRedisCache(RedisCache):
    down_until = 0.0

    add = _forgiving("add")
    get = _forgiving("get")
    set = _forgiving("set")
    touch = _forgiving("touch")
    delete = _forgiving("delete")
    incr = _forgiving("incr")
    has_key = _forgiving("has_key")
    get_many = _forgiving("get_many")
    set_many = _forgiving("set_many")
    delete_many = _forgiving("delete_many")

    def clear(self) -> None:
        """Only the cache's own keys, where Django would empty the whole database."""
        _local.clear()
        with suppress(RedisError):
            client = cast(Any, self)._cache.get_client(write=True)
            for key in client.scan_iter(f"{self.key_prefix}:*"):
                client.delete(key)
