"""The notebook widgets: thin adapters that add traits, a lock and a transport."""
