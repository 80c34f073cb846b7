"""What the site does for its host: nightly backups, mail to staff, and news of a restore."""
