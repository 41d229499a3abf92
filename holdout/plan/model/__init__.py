"""A model or a command plans what the grammar cannot. It sees the spec and its context, never the app."""


class NoReply(Exception):
    """The planner is down, slow or broken. That costs its criteria, never the run."""
