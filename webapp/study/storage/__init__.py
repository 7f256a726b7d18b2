"""The database itself: connections, shared columns, rates, secrets and copies."""
