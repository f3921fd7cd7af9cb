"""Searches over any game: solving, tracing, reviewing and surveying."""
