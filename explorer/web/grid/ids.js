// Row ids travel as runs: the first of some consecutive ids, and how many there are.

export function toRuns(ids) {
  const runs = [];
  for (const id of ids) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === id) last[1]++;
    else runs.push([id, 1]);
  }
  return runs;
}

export function fromRuns(runs) {
  const ids = [];
  for (const [first, length] of runs) for (let id = first; id < first + length; id++) ids.push(id);
  return ids;
}

export const inRuns = (runs, id) => runs.some(([first, length]) => first <= id && id < first + length);

export const randomId = () => Math.floor(Math.random() * 2 ** 50);
