from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdout import safe_yaml
from holdout.errors import SpecError
from holdout.limits import Limits


def load(text, **limits):
    return safe_yaml.load(text, "f.yaml", Limits(**limits))


@pytest.mark.parametrize(
    "text", ["no", "on", "2024-01-31", "012", "1:30", "0x1F", "1_000", "+44", ".nan", "="]
)
def test_look_alike_scalars_stay_text(text):
    assert load(f"a: {text}") == {"a": text}


def test_numbers_are_exact_and_keys_are_text():
    data = load("200: [0.1, 9007199254740993, 1e3, true, ~, '1', !!str 2]\nnull: 1.10")
    assert data["200"] == [Decimal("0.1"), 9007199254740993, Decimal(1000), True, None, "1", "2"]
    assert safe_yaml.dump(data["null"]).startswith("1.10\n")


def test_aliases_and_merges_expand():
    assert load("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\n---\n")["b"] == {"x": 1, "y": 3}


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30))


@pytest.mark.parametrize(
    ("text", "limits", "message"),
    [
        ("a: 1\nb: 2\na: 3", {}, "f.yaml:3 repeats the key 'a'"),
        ("a: 1\nb: [", {}, r"f.yaml:\d is not valid YAML"),
        ("a: 1\n\tb: 2", {}, "f.yaml:2 is not valid YAML"),
        ("a: 1\nb: \x07", {}, r"f.yaml:2 holds the character U\+0007"),
        ("a: !!python/object/apply:os.getcwd []", {}, "f.yaml:1 has the tag"),
        ("a: &a [*a]", {}, r"uses \*a"),
        ("a: 1\n---\nb: 2", {}, "f.yaml:2 starts a second"),
        ("a: {{name}}", {}, "not plain text"),
        ("<<: 1", {}, "not a mapping"),
        ("a: " + "9" * 5000, {}, "out of range"),
        ("[" * 250 + "]" * 250, {}, "limits.json_depth"),
        ("a: &a [[1]]\nb: [[*a]]", {"json_depth": 4}, "f.yaml:2 .*limits.json_depth"),
        (LAUGHS, {}, "f.yaml:5 .*limits.yaml_aliases"),
        (f"a: &a {'x' * 60}\nb: *a", {"generated_bytes": 100}, "limits.generated_bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_yaml_gets_one_message(text, limits, message):
    with pytest.raises(SpecError, match=message):
        load(text, **limits)


TEXT = st.text() | st.sampled_from(["no", "1e3", "012", "<<", "", "null", " a\n b \n", "-0", "1.", "a\x85b"])
SCALARS = (
    st.none() | st.booleans() | st.integers() | st.decimals(allow_nan=False, allow_infinity=False) | TEXT
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=6))
def test_what_is_dumped_loads_as_the_same_data(data):
    assert load(safe_yaml.dump(data)) == data


@pytest.mark.parametrize(
    ("text", "cause"), [("a:\n\tb: 1", "Line 2 has a tab"), ("a:\xa01\nb: 2", "Line 1 has a no-break space")]
)
def test_a_space_that_is_none_is_named(text, cause):
    with pytest.raises(SpecError, match=cause):
        safe_yaml.load(text, "f.yaml", Limits())
