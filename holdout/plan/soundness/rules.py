"""What `vet` asks of a plan, as a planner is told it."""

RULES = """\
A plan is checked mechanically before it runs. It counts only if it keeps these rules.

1. Every `quote` is a run of the criterion's own words. A step quotes the Given or When words that it \
carries out; a check quotes the outcome that it proves, with its subject. A step or check with no quote \
is a guard: when a guard fails, a human decides.
2. Each clause needs a step or check of its own that bears on it: one that uses the clause's route, \
field, value or actor. An outcome needs a check. Each alternative ("PATCH or DELETE", "blank or \
missing") needs its own request, with the checks. The values after "other than" need one request \
that avoids them all, whose twin has one of them.
3. Every number, literal, negation and quantifier in a clause must be used by what quotes it. A quote \
stretched over other words covers nothing more. Where a clause is a paraphrase, give it a step or check \
that quotes it alone: only then may it have its own word for its subject, its verb or its object. Any other \
word ("a premium kiln", "at night") must be a route, field, value or actor of the plan, or be in what the \
context says of the plan's routes. Words in brackets or after a colon count as a clause of their own.
4. Only what the app sees or says counts: routes, fields, values and actors. The names of your captures \
and keys count for nothing, nor does what you write in a title or a note. A captured value stands for \
the field and the route that it came from.
5. A state that is not a plain create ("a full room", "an expired link") is reached by set-up steps that \
all quote those words. Confirm it with a guard on the field that shows it, on one of those steps.
6. An expected value is in the criterion's words, or is one that the plan sent or captured. Never work \
one out: capture the value before, and use `plus`. Any other check, such as that the body is an object, \
must be a guard. A status may also follow from these words: rejected, refused or turned down 4xx, \
succeeds, accepted, is fine or goes through 2xx, redirects 3xx, unauthorized 401, forbidden 403, not \
found 404, conflict 409, rate limited 429, can or is able to 2xx, cannot 4xx. On a GET of the thing, gone \
or deleted is 404 or 410, and still there is 2xx. "In UTC" is `matches` `(Z|\\+00:?00)$`.
7. Every check can fail: no pattern that matches everything, no value compared with itself.
8. A bad request that you made up (a missing field, a bad value) needs a `twin`: how its valid form \
differs. An unknown id, missing credentials or an earlier success on the same route needs none.
9. The store is shared with other criteria. Make what you need with unique values, and look for it by id \
instead of counting a whole collection. Seed lists with things that match and things that do not.
10. Users who race each other are one step with `repeat`, `concurrent` and `rivals`.
11. Put words that your plan does not show in `unread`. Words that only explain go in `explains`, and count \
once a person has approved them. So do everyday words that your steps and checks do carry out, where these \
rules cannot see it: keep those steps and checks, with their quotes. Either list may take part of a clause.
"""
