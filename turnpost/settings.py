"""Settings. Operators change them through the environment: see `docs/settings.md`."""

import gc
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from games.rules import web_apps
from turnpost import environment, mail_settings
from turnpost.celery import Every  # which also makes ours the app that shared tasks use
from turnpost.environment import setting, switch

# At Python's default, collecting garbage is a sixth of the time to start, and full collections of
# a tenth of a second keep falling inside transactions. Every process comes through here first.
gc.set_threshold(10_000)

environment.read_dotenv()

DEMO = switch("TURNPOST_DEMO")
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_dir()
SECRET_KEY = setting("SECRET_KEY") or environment.kept_secret("secret-key")
DEBUG = False  # Django's debug page would print game state

SITE_NAME = setting("SITE_NAME", "Turnpost")
SITE_URL = environment.site_url()
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
    raise ImproperlyConfigured(f"SITE_URL must look like https://example.org, not {SITE_URL}")
ALLOWED_HOSTS = [_site.hostname, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _site.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "accounts",
    "games",
    "games.notices",
    "games.inbound",
    "games.leagues",
    "games.moderation",
    "games.upkeep",
    "games.web",
    *web_apps(),
    "allauth",
    "allauth.account",
    "anymail",
    "django_htmx",
    "ninja",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.web.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "accounts.submissions.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.local_time",
    "games.web.moderation.middleware.closed_to_the_suspended",
]

ROOT_URLCONF = "turnpost.urls"
WSGI_APPLICATION = "turnpost.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.context_processors.site",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the installed packages, so there is no collect step

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3"}
if setting("DATABASE_URL"):
    _database = dict(Env.db_url_config(setting("DATABASE_URL")))
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database.setdefault("NAME", DATA_DIR / "turnpost.sqlite3")
    # SQLite has no row locks. Taking the write lock as a transaction begins does their job.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
elif _database.get("ENGINE") != "django.db.backends.postgresql":
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name")
_database |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
DATABASES = {"default": _database}

REDIS_URL = setting("REDIS_URL")
_REDIS_PATIENCE = {"socket_timeout": 1, "socket_connect_timeout": 1}
CACHES = {
    "default": (
        {
            "BACKEND": "turnpost.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": _REDIS_PATIENCE,
        }
        if REDIS_URL
        else {"BACKEND": "turnpost.cache.MemoryCache"}
    )
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# No late or emulated acks. The sweep finds a dead worker's rows again, and kombu 5.7 takes the
# worker down when it tries to give an unacknowledged message back to a Redis that has gone.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    _REDIS_PATIENCE | {"max_retries": 0, "ack_emulation": False}
    if REDIS_URL
    else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "turnpost.celery:Scheduler"  # with no file: there is nothing to remember
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "sweep", "schedule": Every(1.0), "options": {"expires": 5}}
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.Backend"]
SESSION_ENGINE = "accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 90 * 24 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
OPEN_SIGNUP = switch("OPEN_SIGNUP")
ALLAUTH_TRUSTED_PROXY_COUNT = environment.count("TRUSTED_PROXIES", int(_site.scheme == "https"))
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60
ACCOUNT_MAX_EMAIL_ADDRESSES = 5
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = _site.scheme
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SITE_NAME}] "
VACATION_DAYS_A_YEAR = environment.count("VACATION_DAYS_A_YEAR", 30)
TURN_MAIL_WAIT_MINUTES = environment.count("TURN_MAIL_WAIT_MINUTES", 5)
BACKUPS_KEPT = environment.count("BACKUPS_KEPT", 0 if DEMO else 14)
BACKUP_DIR = Path(setting("BACKUP_DIR") or DATA_DIR / "backups").expanduser()
HEALTH_MAIL = switch("HEALTH_MAIL") if setting("HEALTH_MAIL") else not DEMO

REPLY_ADDRESS = setting("REPLY_ADDRESS")
DEFAULT_FROM_EMAIL = setting("DEFAULT_FROM_EMAIL", REPLY_ADDRESS or f"turnpost@{_site.hostname}")
IMAP_URL = setting("IMAP_URL")
AUTHSERV_ID = setting("AUTHSERV_ID").replace(",", " ").split()
ALLOW_PRIVATE_WEBHOOKS = switch("ALLOW_PRIVATE_WEBHOOKS")
ANYMAIL = mail_settings.anymail_settings()
globals().update(mail_settings.sending_settings(DATA_DIR))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "turnpost.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Django's warning for a 404 or 403 prints the path, which can hold a token.
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
