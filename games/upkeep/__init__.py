"""What the site does for its host: backups, mail to staff, and mending after a mishap."""
