"""The Django project: settings, routes, the Celery app and the `turnpost` command.

The pure engine imports this package for its old paths, so it loads neither Django nor Celery.
"""

import os

from turnpost.compat.importer import OldPaths
from turnpost.compat.old_paths import MOVED

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnpost.settings")
OldPaths(MOVED).install()
