"""Captions: words that only describe a request which is spelled out, as "Given a negative amount" may.

The request answers for a caption if it shows what the caption says. Any other scene needs set-up or a person.
"""

from holdout.plan.captions import faults, omissions, senders, things, values  # noqa: F401
from holdout.plan.captions.places import Caption, captions_in
from holdout.plan.captions.readings import is_borne_out, is_shipped_data
from holdout.plan.captions.shown import Shown

__all__ = ["Caption", "Shown", "captions_in", "is_borne_out", "is_shipped_data"]
