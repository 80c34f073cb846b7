"""What every channel shares: when a delivery is due, who sends it, and how it went."""
