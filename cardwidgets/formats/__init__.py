"""Decks, moves and boards as people type them, and text as editors save it."""
