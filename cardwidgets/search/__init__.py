"""`solve`, the textbook searches, and the `Problem` that they are handed."""
