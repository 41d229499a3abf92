"""Writes plan.schema.json from the plan's types. Run it with `make schemas`."""

import json
from pathlib import Path

from holdout.plan.types import Plan


def plan_schema() -> dict[str, object]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Plan.model_json_schema()}


if __name__ == "__main__":
    Path(__file__).with_name("plan.schema.json").write_text(json.dumps(plan_schema(), indent=2) + "\n")
