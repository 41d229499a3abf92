"""Before the build: which criteria will need a human, why, and what to write instead."""
