"""The pages under /teach."""
