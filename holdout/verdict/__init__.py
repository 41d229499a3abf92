"""Outcomes to a gated, stored verdict."""
