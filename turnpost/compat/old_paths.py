"""Where each released module or name lives now. See `docs/compatibility.md`."""

# "old.module": "new.module" covers the module's names and, for a package, its modules.
# "old.module:name": "new.module:name" wins over it. A new path may have an entry of its own.
MOVED: dict[str, str] = {
    # accounts
    "accounts.prepared": "turnpost.prepared",
    # games.api
    # games.engine
    "games.engine.contract": "games.engine.testing.contract",
    "games.engine.transcript:edition_of": "turnpost.compat.engine:edition_of",
    "games.engine.two_worlds": "games.engine.testing.two_worlds",
    # games.inbound
    # games.leagues
    # games.management
    # games.models
    # games.moderation
    "games.moderation.deeds:inert": "turnpost.compat.moderation:inert",
    "games.moderation.known_names:ERASED": "accounts.mentions:DELETED_NAME",
    "games.moderation.known_names:any_of": "turnpost.compat.moderation:any_of",
    "games.moderation.known_names:marked": "turnpost.compat.moderation:marked",
    "games.moderation.known_names:unmarked": "turnpost.compat.moderation:unmarked",
    # games.notices
    # games.play
    # games.rules
    # games.web
    # turnpost
    "turnpost:celery_app": "turnpost.celery:app",
}
