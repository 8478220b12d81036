"""Wonders about what the owner has said, and tidies the memories. It only ever proposes."""
