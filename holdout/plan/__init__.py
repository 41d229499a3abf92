"""Criteria to plans. Nothing here sees the app."""
