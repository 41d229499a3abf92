"""A code-blind holdout judge."""
