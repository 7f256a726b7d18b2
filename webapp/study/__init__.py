"""What students do, and the tables that keep it: one package of tables and rules a feature."""
