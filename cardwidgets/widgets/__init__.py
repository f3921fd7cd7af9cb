"""The notebook widgets: each is a view of immutable positions."""
