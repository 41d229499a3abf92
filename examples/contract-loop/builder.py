"""A scripted stand-in for a coding agent: it mends the one bug that its feedback is about."""

import sys
from pathlib import Path

# Words in the feedback, the broken code, and the mended code.
BUGS = (
    ("81 characters", "len(label) > 800", "len(label) > 80"),
    ("409", 'Refusal(400, "already_firing")', 'Refusal(409, "already_firing")'),
)

if __name__ == "__main__":
    feedback, app = sys.stdin.read(), Path("app.py")
    for clue, broken, mended in BUGS:
        if clue in feedback:
            app.write_text(app.read_text(encoding="utf-8").replace(broken, mended), encoding="utf-8")
            break
