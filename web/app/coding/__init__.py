"""The parts of the Coding view."""
