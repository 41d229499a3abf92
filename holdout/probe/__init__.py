"""Plans and an env to outcomes. Whatever sees the app only compares."""
