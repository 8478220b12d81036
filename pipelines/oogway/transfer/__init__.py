"""History in and out: importing, exporting, and backups."""
