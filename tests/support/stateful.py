"""What the services that keep things and have seeded defects share."""

import itertools
import threading

from holdout.limits import Limits
from holdout.plan.context import read_context
from tests.support.loopback import reply
from tests.support.pottery import Refusal
from tests.support.wording import MET, UNMET, assert_verdict, judge, planned


def json_of(fields, *required):
    schema = {"type": "object", "properties": fields, "required": list(required)}
    return {"content": {"application/json": {"schema": schema}}}


class Service:
    """Both the app's one route, which a subclass gives as `route`, and its slot's controls."""

    def __init__(self, *defects):
        self.defects, self.lock, self.serial = set(defects), threading.Lock(), itertools.count(1)

    @classmethod
    def plan_for(cls, words):
        operations = read_context([], [cls.openapi], Limits()).operations
        return planned(words, operations=operations, actors=list(cls.actors))

    @classmethod
    def assert_tells_apart(cls, app, words, *defects):
        planning = cls.plan_for(words)
        assert_verdict(cls().judge(app, words, planning), MET)
        for defect in defects:
            assert_verdict(cls(defect).judge(app, words, planning), UNMET, on=defect)

    def judge(self, app, words, planning=None):
        app.routes = {"*": self}
        target = app.target(controls=self, actors=self.actors, secrets=self.tokens)
        return judge(words, planning or self.plan_for(words), target)

    def __call__(self, received):
        with self.lock:
            try:
                return self.route(received)
            except Refusal as refusal:
                status, why = refusal.args
                return reply({"error": why}, status)

    def refuse(self, wrong, status, why):
        """The defect "allows <why>" turns the rule off, and "forbids <why>" makes it always hold."""
        if f"forbids {why}" in self.defects or (wrong and f"allows {why}" not in self.defects):
            raise Refusal(status, why)
