"""Web Push and webhooks."""
