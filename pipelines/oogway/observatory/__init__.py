"""A read-only night sky of the memory. Nothing that recalls or wonders may import it."""
