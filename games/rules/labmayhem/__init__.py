"""Lab Mayhem, by Lixivium Games, with an original card set. `rules.LabMayhem` is the way in."""
