"""Time zones as people name them."""

from zoneinfo import ZoneInfo, available_timezones

import pytest

from accounts.zones import _ALSO_CALLED, zones_like, zones_meant


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/berlin.", "Europe/Berlin"),
        ("New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Germany", "Europe/Berlin"),
        ("Chicago, USA", "America/Chicago"),
        ("London time", "Europe/London"),
        ("CEST", "Europe/Berlin"),
        ("EST", "America/New_York"),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("UTC+2", "Etc/GMT-2"),
        ("GMT -05:00", "Etc/GMT+5"),
        ("+5:45", "Asia/Kathmandu"),
        ("utc", "UTC"),
    ],
)
def test_one_meaning(typed, zone):
    assert zones_meant(typed) == [zone]


def test_several_meanings_and_slips_are_left_to_the_person():
    assert set(zones_meant("IST")) == {"Europe/Dublin", "Asia/Jerusalem", "Asia/Kolkata"}
    assert len(zones_meant("Australia")) > 2
    assert (zones_meant("Berlim"), zones_like("Berlim")) == ([], ["Europe/Berlin"])
    assert [zones_meant(typed) for typed in ("", "+99", "../../etc/passwd")] == [[], [], []]


def test_every_zone_that_can_be_offered_is_read_as_itself():
    for zone in {*_ALSO_CALLED, *(name for name in available_timezones() if "/" in name)}:
        assert list(map(ZoneInfo, zones_meant(zone))) == [ZoneInfo(zone)]
