"""What students do, and the tables that keep it: one module of tables and rules a feature."""
