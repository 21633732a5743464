"""The lasso path, followed knot to knot from large λ down to 0.

Write t = λ/2. While the active columns and their signs s stay the same,

    b(t) = least_squares − t·direction        Aᵀ(z − A·b(t)) = rest + t·drift

`rest` is the correlation that least squares on the active columns leaves, and `drift` its rate of change.
A column enters where its correlation reaches ±t, and leaves where its coefficient reaches 0. When several
events fall on one t, taking the lowest column first, in steps of length zero, is Murty's rule for the
sign-constrained least-squares problem over the tied columns, and it ends at the right direction.
Several systems, such as folds or simulated samples, advance together.

The method is that of Osborne, Presnell and Turlach (2000), IMA Journal of Numerical Analysis 20, 389–403, and of
Efron, Hastie, Johnstone and Tibshirani (2004), Annals of Statistics 32, 407–499. The rule for ties is from
Murty (1974), Opsearch 11, 123–130.
"""

from collections.abc import Sequence

import numpy as np

from explorer import progress
from explorer.model.precision import EPSILON, ROUNDING, SAME_VALUE
from explorer.model.solvers.active import ActiveSets
from explorer.model.solvers.segments import Segments, Signs, segments
from explorer.model.system import System

TIED = 1e-9  # a correlation within this share of its bound is at the bound


@np.errstate(divide="ignore", invalid="ignore")
def follow(systems: Sequence[System], least: float = 0.0) -> list[Segments]:
    """The paths, at least as far down as λ = `least`."""
    count, width = len(systems), len(systems[0].norms)
    if not width:
        return [Segments(np.zeros(1), np.arange(0), np.zeros((1, 0)), np.zeros((1, 0)), {}) for _ in systems]
    active, each = ActiveSets(systems), np.arange(count)
    negligible = np.array([np.append(system.negligible, 0) for system in systems])
    uncorrelated, faint = np.array([(system.uncorrelated, system.faint) for system in systems]).swapaxes(0, 1)
    same = 1 - np.array([max(SAME_VALUE, system.noise) for system in systems])
    (rest, drift), (least_squares, direction, signs) = active.correlations.swapaxes(0, 1), active.lines.swapaxes(0, 1)
    t, usual_steps = np.full(count, np.inf), 2 * min(systems[0].matrix.shape)
    ends, members, lines = [], [], []
    tied: list[dict[float, Signs]] = [{} for _ in systems]
    for step in range(1000 + 10 * width):  # rounding can make a path go round in circles; the fits below then fail
        progress.report(1 - 0.2 ** (step / usual_steps))
        places, size, sign = (each[:, None], active.members), np.abs(rest), np.sign(rest)
        times = np.zeros((count, width + 1))  # the last is for the members' padding
        times[:, :-1] = np.where((size > uncorrelated) & active.may_enter, rest / (sign - drift), 0)
        times[places] = np.where(signs * least_squares < -negligible[places], least_squares / direction, 0)
        times[times < 0] = np.inf  # overdue events happen now

        following = np.minimum(times.max(axis=1), t)
        moved = following < t * same
        if moved.any():
            t = np.where(moved, following, t)
            ends.append(np.where(moved, t, -1.0))
            members.append(active.members[:, : active.most].astype(np.int32))
            lines.append(active.lines[:, :, : active.most].copy())
            for index in (moved & ((size <= faint) & active.unused).any(axis=1)).nonzero()[0].tolist():
                if (found := _tied(systems[index], active, index, t[index])) is not None:
                    tied[index][t[index]] = found
            if t.max() <= 0.49 * least:  # a little past λ/2, so that `least` lies inside a finished segment
                break

        column = (times >= (following * same)[:, None]).argmax(axis=1)
        unfinished = t > 0
        enters = unfinished & active.unused[each, column]
        if enters.any():
            active.add(column, sign[each, column], enters)
        for index in (unfinished ^ enters).nonzero()[0].tolist():
            active.drop(index, column[index])
    room = max(len(step[0]) for step in members)
    all_members, all_lines = np.full((count, len(ends), room), width, np.int32), np.zeros((count, len(ends), 3, room))
    for row in range(len(ends)):  # from the lowest λ up
        taken = len(members[-1][0])
        all_members[:, row, :taken], all_lines[:, row, :, :taken] = members.pop(), lines.pop()
    return [*map(segments, systems, np.array(ends[::-1]).T, all_members, all_lines, tied)]


def _tied(system: System, active: ActiveSets, index: int, t: float) -> Signs | None:
    """Every column's sign, if an unused one stays at its bound: its rest is 0 and its drift ±1, to within rounding."""
    (rest, drift), (least_squares, direction, signs) = active.correlations[index], active.lines[index]
    noise = ROUNDING * np.sqrt(abs(signs @ direction)) * system.magnitudes  # the root is ‖A·direction‖
    spare = (np.abs(np.abs(drift) - 1) <= TIED + noise) & active.unused[index]
    if not spare.any():
        return None
    members = active.members[index, : np.count_nonzero(signs)]
    cancelled = np.abs(least_squares[: len(members)]) @ system.magnitudes[members]
    spare &= np.abs(rest) <= TIED * t + (ROUNDING * system.target_norm + 8 * EPSILON * cancelled) * system.magnitudes
    found = np.sign(drift) * spare
    if not found.any():
        return None
    found[members] = signs[: len(members)]
    return np.asarray(found, dtype=np.int8)
