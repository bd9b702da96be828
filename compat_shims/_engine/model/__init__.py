"""Plain data: libraries, entries, settings and errors."""
