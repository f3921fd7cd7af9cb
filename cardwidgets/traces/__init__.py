"""The record of a search, and its file."""
