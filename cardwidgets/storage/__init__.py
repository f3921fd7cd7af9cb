"""Statistics, preferences and unfinished games, in one SQLite file."""
