"""Reads a time zone as people name it: by city, country, abbreviation or offset."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–]) ?(\d\d?)(?:[:.]?([0-5]\d))?(?: ?h(?:ours?)?)?", re.I)
_FILLERS = re.compile(r"\b(?:standard|daylight|summer|time|zone|the|is|in|to|please)\b")

# What the zone database does not know. An abbreviation stands for a place, summer time and all.
_ALSO_CALLED = {
    "UTC": "utc, gmt, z",
    "Europe/London": "bst, uk, british, united kingdom, england, scotland, wales, edinburgh, "
    "glasgow, manchester",
    "Europe/Dublin": "ist",
    "Europe/Lisbon": "wet, west, porto",
    "Europe/Berlin": "cet, cest, mez, mesz, central european, deutschland, munich, munchen, "
    "hamburg, cologne, koln, frankfurt",
    "Europe/Vienna": "wien",
    "Europe/Zurich": "geneva, bern",
    "Europe/Rome": "roma, milan",
    "Europe/Madrid": "barcelona",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Asia/Jerusalem": "ist, tel aviv",
    "Asia/Kolkata": "ist, delhi, new delhi, mumbai, bangalore, bengaluru, chennai",
    "Asia/Shanghai": "cst, beijing",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Tokyo": "jst, osaka",
    "Asia/Seoul": "kst, south korea",
    "Africa/Johannesburg": "sast, cape town",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Darwin": "acst",
    "Australia/Brisbane": "aest",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "nzst, nzdt, wellington",
    "Pacific/Honolulu": "hst",
    "America/Anchorage": "akst, akdt",
    "America/Los_Angeles": "pst, pdt, pt, pacific, usa, us, la, california, san francisco, seattle",
    "America/Phoenix": "mst",
    "America/Denver": "mst, mdt, mt, mountain, usa, us",
    "America/Chicago": "cst, cdt, ct, central, usa, us, dallas, houston, austin",
    "America/New_York": "est, edt, et, eastern, usa, us, nyc, new york city, boston, miami, "
    "atlanta, philadelphia, washington dc",
    "America/Halifax": "ast, adt",
    "America/Puerto_Rico": "ast",
    "America/Sao_Paulo": "brt, rio de janeiro",
}


def zones_meant(typed: str) -> list[str]:
    """One zone if the text is clear. Otherwise all that it could mean, which may be none."""
    typed = typed[:80].strip(" .!\"“”'")
    if offset := _OFFSET.fullmatch(typed):
        minutes = int(offset[2]) * 60 + int(offset[3] or 0)
        return _at_offset(minutes if offset[1] == "+" else -minutes)
    # "Berlin, Germany" means what all its known parts agree on.
    found = _names().get(_key(typed))
    parts = [_names()[key] for key in map(_key, re.split(r"[,()]", typed)) if key in _names()]
    if found or not parts:
        return _distinct(found or ())
    agreed = set.intersection(*({_habits(zone) for zone in part} for part in parts))
    every = [zone for part in parts for zone in part]
    return _distinct([zone for zone in every if _habits(zone) in agreed] or every)


def zones_like(typed: str) -> list[str]:
    """For a slip of the keyboard: to be offered, and never just taken."""
    close = get_close_matches(_key(typed[:80]), _names(), n=3, cutoff=0.8)
    return _distinct(zone for name in close for zone in _names()[name])


def _key(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).casefold()
    return re.sub(r"[^a-z0-9+-]|-(?!\d)", "", _FILLERS.sub("", plain))


def _rows(table: str) -> Iterator[list[str]]:
    text = (files("tzdata") / "zoneinfo" / table).read_text(encoding="utf-8")
    return (line.split("\t") for line in text.splitlines() if not line.startswith("#"))


@cache
def _names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    countries = {row[0]: row[1] for row in _rows("iso3166.tab")}
    for code, _, zone, *_ in _rows("zone.tab"):
        for name in (zone.rpartition("/")[2], countries[code]):
            names.setdefault(_key(name), []).append(zone)
    for zone in sorted(zone for zone in available_timezones() if "/" in zone):
        names[_key(zone)] = [zone]
        names.setdefault(_key(zone.rpartition("/")[2]), [zone])
    ours: dict[str, list[str]] = {}
    for zone, others in _ALSO_CALLED.items():
        for name in others.split(", "):
            ours.setdefault(_key(name), []).append(zone)
    return names | ours


def _habits(zone: str) -> tuple[timedelta | None, ...]:
    """The same for zones whose clocks agree all this year."""
    year, place = timezone.now().year, ZoneInfo(zone)
    return tuple(datetime(year, month, 1, tzinfo=place).utcoffset() for month in range(1, 13))


def _distinct(zones: Iterable[str]) -> list[str]:
    first: dict[object, str] = {}
    for zone in zones:
        first.setdefault(_habits(zone), zone)
    return list(first.values())


def _at_offset(minutes: int) -> list[str]:
    hours, rest = divmod(minutes, 60)
    if not rest and -12 <= hours <= 14:
        return [f"Etc/GMT{-hours:+}" if hours else "UTC"]  # these names have the sign reversed
    places = (row[2] for row in _rows("zone.tab"))
    return _distinct(zone for zone in places if timedelta(minutes=minutes) in _habits(zone))
