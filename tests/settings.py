"""The real settings, cut off from the operator's environment and data."""

import atexit
import os
import shutil
import tempfile

from environ import Env

from turnpost.command import forget_operator_settings

forget_operator_settings()
_folder = tempfile.mkdtemp(prefix="turnpost-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ |= {
    "TURNPOST_DATA_DIR": _folder,
    "SITE_URL": "http://testserver",
    "REPLY_ADDRESS": "play@turnpost.test",
    "ANYMAIL_WEBHOOK_SECRET": "hook:secret",
    "BACKUPS_KEPT": "0",  # here, so that the sites which tests start inherit these two
    "HEALTH_MAIL": "false",
}

from turnpost.settings import *  # noqa: E402, F403
from turnpost.settings import DATABASES  # noqa: E402

if url := os.environ.get("TEST_DATABASE_URL"):  # to run the whole suite on PostgreSQL
    DATABASES["default"] = Env.db_url_config(url)
else:
    # A file, not memory, so that threads and live servers lock it as they would in production.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # spares each test client a scan of every static file
