"""One suite, written for each tool: POST an item, check it, GET it by its id, check it."""

import json
import random
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

JUDGE = Path(sys.executable).with_name("faff-evaluate")
GLAZES = "amber ash celadon cobalt copper ivory ochre shino slate tenmoku".split()  # noqa: SIM905
WARES = "bowl cup jar jug lamp mug plate teapot tile vase".split()  # noqa: SIM905

SCENARIO = """\
When the client sends POST /items with body {body}
  Then the status is 201 and `name` equals "{name}"
  When the client sends GET /items/{{id}}
  Then the status is 200 and `name` equals "{name}" and `price` equals {price}
"""
FEATURE = """\
  Scenario: {name}
    When the client posts {body}
    Then the status is 201
    And name equals "{name}"
    When the client gets the item
    Then the status is 200
    And name equals "{name}"
    And price equals {price}
"""
STEPS = """\
import json

import httpx
from behave import then, when

client = httpx.Client(trust_env=False)


@when("the client posts {body}")
def post(context, body):
    context.response = client.post(context.config.userdata["url"] + "/items", json=json.loads(body))


@when("the client gets the item")
def get(context):
    context.response = client.get(f"{context.config.userdata['url']}/items/{context.response.json()['id']}")


@then("the status is {status:d}")
def status_is(context, status):
    assert context.response.status_code == status


@then("{field} equals {value}")
def field_equals(context, field, value):
    assert context.response.json()[field] == json.loads(value)
"""
HURL = """\
POST {{{{url}}}}/items
{body}
HTTP 201
[Captures]
id: jsonpath "$.id"
[Asserts]
jsonpath "$.name" == "{name}"

GET {{{{url}}}}/items/{{{{id}}}}
HTTP 200
[Asserts]
jsonpath "$.name" == "{name}"
jsonpath "$.price" == {price}
"""


@dataclass(frozen=True)
class Job:
    command: list[str | Path]
    passed: Callable[[str], int]
    """How many scenarios the tool's output says passed."""


def scenarios(template: str, count: int) -> Iterator[str]:
    pick = random.Random(1)
    for number in range(1, count + 1):
        item = {
            "name": f"{pick.choice(GLAZES)} {pick.choice(WARES)} {number}",
            "price": pick.randint(1, 9999),
        }
        yield template.format(body=json.dumps(item), **item)


def spec(folder: Path, count: int) -> Path:
    path = folder / f"spec-{count}.md"
    path.write_text("# Items\n\n## Scenarios\n\n- " + "- ".join(scenarios(SCENARIO, count)))
    return path


def ours(folder: Path, count: int, url: str, jobs: int) -> Job:
    options = f"--spec={spec(folder, count)}", f"--url={url}", f"--jobs={jobs}", f"--out={folder / 'store'}"
    return Job([JUDGE, *options, "--run=speed"], lambda said: len(re.findall(r'"verdict": ?"met"', said)))


def behave(program: str, folder: Path, count: int, url: str) -> Job:
    features = folder / f"features-{count}"
    (features / "steps").mkdir(parents=True, exist_ok=True)
    (features / "steps/items.py").write_text(STEPS)
    (features / "items.feature").write_text("Feature: Items\n" + "".join(scenarios(FEATURE, count)))
    command = [program, "--format=progress", "--logging-level=WARNING", f"--define=url={url}", features]
    return Job(command, _number(r"(\d+) scenarios? passed"))


def hurl(program: str, folder: Path, count: int, url: str, jobs: int) -> Job:
    """A file for each scenario, because files are what Hurl runs in parallel."""
    files = folder / f"hurl-{count}"
    files.mkdir(exist_ok=True)
    for number, text in enumerate(scenarios(HURL, count)):
        (files / f"{number}.hurl").write_text(text)
    command = [program, "--test", "--noproxy=*", f"--jobs={jobs}", f"--variable=url={url}", files]
    return Job(command, _number(r"Succeeded files: +(\d+)"))


def _number(pattern: str) -> Callable[[str], int]:
    return lambda said: sum(map(int, re.findall(pattern, said)))
