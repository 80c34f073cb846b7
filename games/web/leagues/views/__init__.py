"""The pages of groups, seasons and players."""
