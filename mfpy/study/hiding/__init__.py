"""The ways to hide users' words: codes for names, masks for statements, and a seal for settings."""
