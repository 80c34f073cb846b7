"""The ways by which mail arrives: a polled mailbox and providers' webhooks."""
