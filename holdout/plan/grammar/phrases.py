"""The kinds of phrase that a criterion is made of. The other modules give them their rules."""

from holdout.plan.grammar.matcher import Category

ACTION = Category("action")
"""Something done: a request, a wait, a restart, a click."""
OPENING = Category("opening")
"""A request that only the first words of a criterion can be."""
NEW_CASE = Category("new_case")
"""The last request with other words, after its outcome."""
LEAD_IN = Category("lead_in")
"""Words that only tell of the request after them. They have no patterns."""
PRECONDITION = Category("precondition")
MODIFIER = Category("modifier")
"""More about a request. Its rules return the change to make."""
OUTCOME = Category("outcome")
FOLLOW_ON = Category("follow_on")
"""An outcome that leans on the one before for its subject or verb."""
SELECTOR = Category("selector")
"""Which of several responses the next outcome is about."""
ON_A_PAGE = Category("on_a_page")
"""The outcomes that need a browser. After a visit they are tried before any other."""
