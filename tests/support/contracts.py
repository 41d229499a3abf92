"""The JSON Schemas and examples in contracts/."""

import json

from jsonschema import Draft202012Validator

from tests.support.cli import ROOT

CONTRACTS = ROOT / "contracts"


def validator(name):
    return Draft202012Validator(json.loads((CONTRACTS / f"{name}.schema.json").read_text()))


def example(name):
    return json.loads((CONTRACTS / "examples" / f"{name}.json").read_text())
