"""The parts of `Analysis` that answer questions about groups, families, items and a new list."""
