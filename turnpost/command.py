"""The `turnpost` command: Django's, after setting what must be known before settings load."""

import argparse
import io
import os
import sys
from contextlib import suppress

from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility, get_commands, load_command_class

from turnpost import environment

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000
WRITTEN_BY_SETUP = ("EMAIL_URL", "IMAP_URL", "REPLY_ADDRESS", "REPLY_TOKEN_IN", "SITE_URL")

_OPERATOR_SETTINGS = (
    "DATABASE_URL",
    "REDIS_URL",
    "SITE_URL",
    "IMAP_URL",
    "REPLY_",
    "EMAIL_",
    "ANYMAIL_",
)


class _Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        """Ours, with what each does. Django's list has them among sixty bare names."""
        if commands_only:
            return super().main_help_text(commands_only)
        ours = sorted(name for name, app in get_commands().items() if app == "games")
        lines = [f"  {name:<12}{load_command_class('games', name).help}" for name in ours]
        more = "Each takes --help. `turnpost help --commands` adds Django's, such as migrate."
        return "\n".join(["Usage: turnpost COMMAND", "", *lines, "", more])


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # not every locale can spell every name
    name, arguments = (sys.argv[1], sys.argv[2:]) if len(sys.argv) > 1 else ("", [])
    if not name:
        sys.exit("Try `turnpost demo`, or host with `turnpost setup`. For more: `turnpost help`.")
    try:
        if name == "setup":
            _ignore_saved_mailbox()
        environment.read_dotenv()
        if name == "demo":
            _isolate_demo()
        if name in ("serve", "demo"):
            _default_to_served_url(arguments)
        # Django would swallow a settings error here, then claim that the command is unknown.
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except (ImproperlyConfigured, OSError, ValueError) as error:
        print(f"Turnpost cannot start: {error}", file=sys.stderr)
        # EX_TEMPFAIL has a mail server keep the reply and try again, where 1 would bounce it.
        sys.exit(75 if name == "receive" else 1)
    _Utility(["turnpost", *sys.argv[1:]]).execute()


def forget_operator_settings() -> None:
    for name in [name for name in os.environ if name.startswith(_OPERATOR_SETTINGS)]:
        del os.environ[name]
    os.environ["TURNPOST_NO_DOTENV"] = "1"


def _ignore_saved_mailbox() -> None:
    """So that `setup` can replace a broken value, and sees which the environment itself sets."""
    for name in WRITTEN_BY_SETUP:
        os.environ.setdefault(name, "")


def _isolate_demo() -> None:
    """The demo keeps its own data and never touches the operator's database or mail."""
    forget_operator_settings()
    os.environ["TURNPOST_DATA_DIR"] = str(environment.data_dir() / "demo")
    os.environ["TURNPOST_DEMO"] = "1"
    os.environ["REPLY_ADDRESS"] = "play@demo.invalid"


def _default_to_served_url(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--host", default=DEFAULT_HOST)
    parser.add_argument("--port", type=int, default=DEFAULT_PORT)
    with suppress(argparse.ArgumentError):  # the command itself reports bad arguments
        given = parser.parse_known_args(arguments)[0]
        host = DEFAULT_HOST if given.host in ("0.0.0.0", "::", "*") else given.host
        host = f"[{host}]" if ":" in host else host
        os.environ["SITE_URL"] = environment.setting("SITE_URL", f"http://{host}:{given.port}")
