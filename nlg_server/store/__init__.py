"""Schema, migrations and queries: the only SQL. Its modules are slow to import, but `errors`."""
