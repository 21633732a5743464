// Moves shapes from where they were to where a new scene puts them. Only pixels are in between, never a number.

import { heightAt, moves } from "./shapes.js";

const DURATION = 250; // ms
const FRAME = 16; // ms, by which a glide is ahead, so that its first frame has already moved
const UNSEEN = 0.5; // pixels

const family = (mark) => [mark.kind, mark.axis ?? "y", mark.traced, moves(mark), mark.predictor, mark.symbol].join();
const idsOf = (mark) => mark.predictors ?? mark.ids;

/** For each new shape, the old one that it continues: of the same family, and if possible of the same colour. */
function partners(before, after) {
  const found = new Map();
  const taken = new Set();
  for (const key of [(mark) => family(mark) + mark.color, family]) {
    const queues = new Map();
    for (const old of before.filter((each) => !taken.has(each))) {
      queues.set(key(old.mark), [...(queues.get(key(old.mark)) ?? []), old]);
    }
    for (const { mark } of after.filter((each) => !found.has(each.mark))) {
      const old = queues.get(key(mark))?.shift();
      if (old) found.set(mark, old);
      taken.add(old);
    }
  }
  return found;
}

const runsRight = (points) => points.length > 1 && points.every(({ x }, at) => !at || x >= points[at - 1].x);

/** A band is drawn along one side, and back along the other. */
const sidesOfBand = (points) => [points.slice(0, points.length / 2), points.slice(points.length / 2).reverse()];

/** Where each of a shape's points starts: a curve's above or below itself. One with no start is in place at once. */
function starts({ mark, points }, old) {
  const [ids, oldIds] = [idsOf(mark), idsOf(old.mark)];
  if (ids && oldIds) return Array.from(ids, (id) => old.points[oldIds.indexOf(id)]);
  if (mark.kind === "line" && points.length > 2) {
    const [sides, oldSides] = [points, old.points].map((each) => (mark.fill ? sidesOfBand(each) : [each]));
    const side = (at) => oldSides[at < sides[0].length ? 0 : 1];
    if ([...sides, ...oldSides].every(runsRight)) return points.map(({ x }, at) => ({ x, y: heightAt(side(at), x) }));
  }
  return points.length === old.points.length ? old.points : [];
}

function startsOf(before, after) {
  const pairs = partners(before, after);
  const continued = after.filter(({ mark }) => pairs.has(mark));
  return new Map(continued.map((shape) => [shape.mark, starts(shape, pairs.get(shape.mark))]));
}

/** Whether anything is seen to move. The same curve looks a little different with other stops, so curves do not count. */
export function differ(before, after) {
  const judged = after.filter(({ mark }) => moves(mark));
  const origins = startsOf(before, judged);
  const far = (point, start) => ["x", "y", "to"].some((name) => Math.abs(point[name] - start?.[name]) > UNSEEN);
  return judged.some(({ mark, points }) => points.some((point, at) => far(point, origins.get(mark)?.[at])));
}

export class Glide {
  constructor(from) {
    this.from = from;
  }

  /** Sets the shapes to end at. They may be sent again on the way. */
  aim(shapes) {
    this.origins = startsOf(this.from, shapes);
    return this;
  }

  /** The share of the way that is still to go. The clock starts with the first frame. */
  advance(now) {
    this.began ??= now - FRAME;
    this.left = (1 - Math.min(1, (now - this.began) / DURATION)) ** 2;
    return this.left;
  }

  place(shapes) {
    const { left = 1 } = this;
    const between = (end, start) => (Number.isFinite(start) ? end + left * (start - end) : end);
    return shapes.map(({ mark, points }) => {
      const origins = this.origins.get(mark) ?? [];
      const moved = ({ x, y, to }, at) => {
        const start = origins[at] ?? {};
        return { x: between(x, start.x), y: between(y, start.y), to: between(to, start.to) };
      };
      return { mark, points: points.map(moved) };
    });
  }
}
