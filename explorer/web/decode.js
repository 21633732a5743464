// The inverse of `encode` in charts/scene.py: a JSON header's length, the header, then every array as doubles.

/** In the header, `{ $at, shape }` stands for an array. It becomes a Float64Array, or a list of them for a matrix. */
export function decode(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const doubles = new Float64Array(new Uint8Array(bytes.subarray(4 + length)).buffer);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)), (_, value) => {
    if (value?.$at === undefined) return value;
    const [rows, width] = value.shape;
    const slice = (start, size) => doubles.subarray(value.$at + start, value.$at + start + size);
    return width === undefined ? slice(0, rows) : Array.from({ length: rows }, (_, row) => slice(row * width, width));
  });
}
