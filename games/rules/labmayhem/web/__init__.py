"""Lab Mayhem on the web: its scene, card art, templates, styles and scripts."""
