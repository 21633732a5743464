import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyStorage } from "./window.js";

const { keep, recall } = await import("../../explorer/web/storage.js");

const table = (tag, cells, digest) => ({ tag, cells, ...(digest && { file: { digest } }) });
const keepAll = (tables, files = {}) => keep(tables, tables, Object.entries(files));

test("tables and their files are recalled as they were kept", () => {
  emptyStorage();
  const kept = { tables: [table("a", "1,2", "d"), table("b", "3")], files: { d: "the file" } };
  assert.deepEqual(keepAll(kept.tables, kept.files), []);
  assert.deepEqual(recall(), kept);
});

test("a table that is no longer listed is removed with its file, and one that is stays", () => {
  const items = emptyStorage();
  keepAll([table("a", "secret", "d"), table("b", "3")], { d: "secret" });
  keep([table("b", null)], [], []);
  assert.deepEqual(recall().tables, [table("b", "3")]);
  assert.ok(![...items.values()].includes("secret"));
});

test("a file gives way to a table", () => {
  emptyStorage(1000);
  keepAll([table("a", "1", "d")], { d: "f".repeat(600) });
  assert.ok(recall().files.d);
  const grown = table("a", "1".repeat(600), "d");
  assert.deepEqual(keepAll([grown]), []);
  assert.deepEqual(recall(), { tables: [grown], files: {} });
});

test("a table that does not fit is reported, and its older version is not recalled", () => {
  emptyStorage(1000);
  keepAll([table("a", "old")]);
  const grown = table("a", "1".repeat(2000));
  assert.deepEqual(keepAll([grown]), [grown]);
  assert.deepEqual(recall().tables, []);
});

test("without storage, every table is reported and none is recalled", () => {
  delete globalThis.sessionStorage;
  assert.deepEqual(keepAll([table("a", "1")]), [table("a", "1")]);
  assert.deepEqual(recall(), { tables: [], files: {} });
});
