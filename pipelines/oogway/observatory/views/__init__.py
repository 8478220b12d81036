"""What the page is told. Each is read from the database when it is asked for."""
