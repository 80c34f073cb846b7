"""The example units and compose file keep the site's secrets, and take any password."""

import re
from configparser import ConfigParser
from urllib.parse import urlsplit

import pytest

from tests.support.site import CHECKOUT

DEPLOY = CHECKOUT / "docs/deploy"


@pytest.mark.parametrize("unit", sorted(DEPLOY.glob("*.service")), ids=lambda path: path.name)
def test_a_unit_keeps_its_folder_and_files_private(unit):
    parser = ConfigParser(strict=False, interpolation=None)
    parser.read(unit)
    service = parser["Service"]
    assert (service["StateDirectoryMode"], service["UMask"]) == ("0700", "0077")


def test_the_compose_file_takes_a_password_that_would_break_a_url():
    password = "a/b@c#d?e"
    text = re.sub(r"\$\{POSTGRES_PASSWORD[^}]*}", password, (DEPLOY / "compose.yaml").read_text())
    given = dict(re.findall(r"^ +([A-Z_]+): (\S+)", text, re.MULTILINE))
    database = urlsplit(given["DATABASE_URL"])
    assert (database.hostname, database.path) == ("postgres", "/turnpost")
    assert given["PGPASSWORD"] == given["POSTGRES_PASSWORD"] == password
