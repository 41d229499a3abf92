"""Env slots: ways to bring an app up, and to take it down again."""
