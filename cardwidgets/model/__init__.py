"""`Game`, which a game's author subclasses, and what keeps such a class safe."""
