"""Text to criteria: a reader per dialect, and the class rules."""
