"""`Record`: a game that was played, and its text."""
