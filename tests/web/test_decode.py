"""What Python encodes, the browser's code decodes."""

import json

import numpy as np
import pytest
from pytest import approx

from explorer.charts.chart import Moving
from explorer.charts.scene import encode

SCRIPT = """
import { readFileSync } from "node:fs";
import { decode } from "../../explorer/web/decode.js";
import { valuesAt } from "../../explorer/web/chart/shapes.js";

// In the app, a scene begins at any offset in a longer buffer.
const { root, stops } = decode(Uint8Array.of(0, 0, 0, ...readFileSync(0)).subarray(3));
const named = (value) => (Number.isFinite(value) ? value : String(value));
console.log(JSON.stringify(%s, (_, value) => (value instanceof Float64Array ? Array.from(value, named) : value)));
"""


@pytest.fixture
def decoded(node):
    def run(root, stops=None, expression="root"):
        return json.loads(node("--input-type=module", "-e", SCRIPT % expression, stdin=encode(root, stops)))

    return run


def test_arrays_keep_their_shapes_and_every_digit(decoded):
    matrix, stops = np.arange(6).reshape(2, 3) / 7, np.array([0, 5e-324, 1e300])
    arrays = {
        "matrix": matrix,
        "transposed": matrix.T,
        "the stops again": stops,
        "integers": np.array([-1, 2**53]),
        "small integers": np.array([0, 7, 65_535]),
        "empty": np.array([]),
        "no columns": np.empty((2, 0)),
        "scalar": np.array(2.5),
    }
    expected = {name: array.tolist() for name, array in arrays.items()}
    assert decoded(arrays, stops, "[root, stops]") == [expected, stops.tolist()]


def test_values_that_json_lacks_arrive(decoded):
    assert decoded({"values": np.array([np.nan, np.inf, -np.inf])}) == {"values": ["NaN", "Infinity", "-Infinity"]}


@pytest.mark.parametrize("shape", ["spline", "hv", [2, 1], {"type": "rect"}])
def test_an_object_with_a_shape_is_not_taken_for_an_array(decoded, shape):
    trace = {"x": np.array([1.0, 2.0]), "line": {"shape": shape, "width": 2}}
    assert decoded(trace) == {"x": [1, 2], "line": {"shape": shape, "width": 2}}


def test_text_passes_through(decoded):
    root = {"children": ["shape", "$at", '{"$at":0,"shape":[1]}', "λ\n😀", "", None, 0, False]}
    assert decoded(root, np.array([1.0])) == root


@pytest.mark.parametrize("points", [1, 9])
def test_moving_coordinates_are_the_basis_times_each_frame(decoded, points):
    frames, basis = np.arange(8.0).reshape(4, 2), np.linspace(-1, 3, 2 * points).reshape(points, 2)
    source = Moving(frames, basis).encoded
    assert ("basis" in source) == (points == 9)  # whichever form is smaller is sent
    values = decoded(source, expression="[0, 1, 2, 3].map((stop) => valuesAt(root, stop))")
    assert np.array(values) == approx(frames @ basis.T)


def test_very_many_coordinates_arrive_as_finely_as_a_screen_shows_them(decoded):
    frames = np.repeat(1e9 + np.random.default_rng(0).uniform(size=(100, 101)), 2, axis=0)
    frames[-1, :2] = -1e300, 1e300
    source = Moving(frames, within=(1e9, 1e9 + 1)).encoded
    assert len(encode(source)) < frames.nbytes / 7
    values = np.array(decoded(source, expression="Array.from(root.picks, (_, stop) => valuesAt(root, stop))"))
    assert values[:-1] == approx(frames[:-1], abs=1e-4, rel=0)
    assert values[-1, :2] - 1e9 == approx([-0.5, 1.5])  # still off the chart
