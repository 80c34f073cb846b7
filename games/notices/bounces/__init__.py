"""Mail that came back or was refused."""
