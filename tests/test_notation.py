"""Python's half of number_cases.json. web/numbers.test.js runs the same cases in JavaScript."""

import json
import random
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from explorer.errors import DataError
from explorer.notation import exact_number, number, readings, typed_number

CASES = json.loads((Path(__file__).parent / "number_cases.json").read_text("utf-8"))


@pytest.mark.parametrize(("value", "digits", "text"), CASES["written"])
def test_writing(value, digits, text):
    assert number(float(value), digits) == number(np.float64(value), digits) == text


@pytest.mark.parametrize(("text", "value"), [(text, value) for value, texts in CASES["read"] for text in texts])
def test_reading(text, value):
    assert repr(typed_number(text)) == repr(float(value))


@pytest.mark.parametrize(("text", "cause"), [(text, why) for why, texts in CASES["refused"].items() for text in texts])
def test_refusing(text, cause):
    with pytest.raises(DataError) as refusal:
        typed_number(text)
    assert str(refusal.value) == cause


def test_what_is_written_reads_back():
    """Except that a lone thousands comma, as in 5,000, leaves a second reading."""
    generator = random.Random(0)
    for _ in range(3000):
        power = generator.choice([generator.randint(-6, 10), generator.randint(-300, 300)])
        value, digits = generator.uniform(-10, 10) * 10.0**power, generator.randint(1, 12)
        text = number(value, digits)
        read = max(readings(text), key=abs) if re.fullmatch(r"−?\d+,\d+", text) else exact_number(text)
        assert abs(read / Fraction(value) - 1) <= 5.001 * 10.0**-digits
        assert number(float(read), digits) == text
