"""A report on any PostgreSQL database, made without changing it or showing its contents."""
