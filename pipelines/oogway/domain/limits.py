"""How much Oogway takes at once. Each limit is far above real use, and is in docs/limits.md."""

# In UTF-8. A long novel has 1 MB. Much more could not be archived while the plugin waits.
MESSAGE_BYTES = 2_500_000
# A caller's prompt may hold the whole history, with its pictures in base64.
REQUEST_BYTES = 100_000_000
TURNS_A_REQUEST = 10_000
JSON_DEPTH = 100
# No model reads as much.
WINDOW_TOKENS = 100_000_000
# Of an export. It is held in memory whole, and Open WebUI's has the pictures in it.
CONVERSATION_CHARACTERS = 500_000_000
# Chats pack to a tenth or so. A backup's compression cannot pass 230, whatever it is given.
UNPACKED_TIMES = 250
UNPACKED_BYTES_OF_ANY_ZIP = 100_000_000


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.1f}".removesuffix(".0") + " MB"


def is_too_long(text: str) -> bool:
    return len(text) > MESSAGE_BYTES or len(text.encode(errors="replace")) > MESSAGE_BYTES


def is_too_deep(value: object) -> bool:
    """Whether parsed JSON is nested too deep. It uses no recursion, which the limit protects."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(JSON_DEPTH):
        if not level:
            return False
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
    return bool(level)


def unpacks_too_far(unpacked: int, packed: float) -> bool:
    return unpacked > max(UNPACKED_BYTES_OF_ANY_ZIP, UNPACKED_TIMES * packed)
