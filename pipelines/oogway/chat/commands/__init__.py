"""The commands typed in a chat. Each is declared once, and listed in `catalogue`."""
