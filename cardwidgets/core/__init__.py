"""Cards, rules, boards and records. Standard library only."""
