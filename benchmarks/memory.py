"""The peak memory of a fresh server and its child processes, under the heaviest uses that the limits allow."""

import asyncio
import io
import threading
import time
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlencode

import numpy as np
import openpyxl
import psutil

from benchmarks import shapes
from benchmarks.report import show
from benchmarks.student import Student
from explorer.tables.packing import pack
from explorer.tables.table import Column, Table
from tests.browser.harness import Server


def link(rows: int, columns: int) -> str:
    """A table that repeats itself enough to fit in a link."""
    values = np.tile(np.random.default_rng(0).integers(0, 9, (5, columns)), (rows // 5, 1))
    table = Table(tuple(Column(f"x{at}", column.astype(float)) for at, column in enumerate(values.T)))
    view = {"method": "lasso", "scaling": "standardize", "y": columns - 1, "x": f"0-{columns - 2}", "view": "centring"}
    return urlencode({"data": "yours", **view, "cells": pack(table)})


def words() -> bytes:
    """100,000 rows of 18 columns in which no word comes twice, and two of numbers."""
    rows = (",".join([*(f"w{20 * row + at:x}z" for at in range(18)), f"{row % 7},{row % 11}"]) for row in range(99_999))
    return "\n".join([",".join(f"x{at}" for at in range(20)), *rows]).encode()


def workbook(shape: str) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in shapes.table(shape).tolist():
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def renamed(content: bytes, number: int) -> bytes:
    """A file that differs from everyone else's, so that no work is shared."""
    return f"v{number}".encode() + content


async def edit(student: Student, times: int = 1) -> None:
    for row in range(times):
        await student.say(type="set_cells", rows=[[row, 1]], columns=[row % 10], text="1")


async def fifty_edits(seat) -> None:
    student = await seat()
    await student.upload(shapes.csv("20000x99"))
    await edit(student, 50)


async def small_uploads(seat) -> None:
    content, students = shapes.csv("2046x9"), [await seat() for _ in range(30)]
    await asyncio.gather(*(student.upload(renamed(content, at)) for at, student in enumerate(students)))


async def tall_link(seat) -> None:
    query = link(20_000, 50)
    await asyncio.gather(*(seat(query) for _ in range(18)))


async def square_tables(seat) -> None:
    async def visit(content: bytes, view: str) -> None:
        student = await seat()
        await student.upload(content)
        await student.choose("method", "lasso")
        await student.choose("view", view)

    content, views = shapes.csv("300x300"), ["validation"] * 2 + ["centring"] * 13
    await asyncio.gather(*(visit(renamed(content, at), view) for at, view in enumerate(views)))


async def one_large_file(seat) -> None:
    content, students = shapes.csv("100000x19"), [await seat() for _ in range(30)]
    await asyncio.gather(*(student.upload(content) for student in students))


async def after_a_restart(seat) -> None:
    """Each tab hands back a table that all but fills its storage."""
    values, students = shapes.table("17000x99"), [await seat("data=yours&table=abc") for _ in range(30)]
    columns = tuple(Column(f"x{at}", column) for at, column in enumerate(values.T))
    query = {"data": "yours", "table": "abc", "y": "99", "x": "0-98"}
    kept = (pack(Table((Column(f"v{at}", values[:, 0]), *columns[1:]))) for at in range(30))
    tables = [{"tag": "abc", "name": "", "copied": "", "query": query, "cells": cells} for cells in kept]
    await asyncio.gather(*(student.restore(table) for student, table in zip(students, tables, strict=True)))


async def overload(seat) -> None:
    """More than fits. Whoever is let in then edits a cell and opens a view."""
    kinds = [shapes.csv(shape) for shape in ("100000x19", "3990x500", "20000x99", "500x500")]
    files = [workbook("40000x19"), words(), *(renamed(kinds[at % 4], at) for at in range(28))]
    students = [await seat() for _ in files]
    await asyncio.gather(*(student.upload(content) for student, content in zip(students, files, strict=True)))

    async def work(student: Student) -> None:
        await edit(student)
        await student.choose("view", "origin")

    await asyncio.gather(*(work(student) for student in students if student.has_table))


CASES = {
    "edits": ("50 edits of 20000x99", fifty_edits, 0),
    "uploads": ("30 uploads of 143 KB", small_uploads, 0),
    "link": ("18 open one link of 20000x49", tall_link, 15),
    "square": ("15 with 300x300", square_tables, 15),
    "same": ("30 upload one 100000x19", one_large_file, 0),
    "restart": ("30 hand back 17000x99", after_a_restart, 0),
    "overload": ("30 upload different large files", overload, 125),
}


def used(process: psutil.Process) -> float:
    """In MB of a million bytes. A child that has yet to start its own program shows its parent's memory."""
    total = process.memory_info().rss
    for child in process.children():
        with suppress(psutil.Error):
            total += child.memory_info().rss * (child.cmdline() != process.cmdline())
    return total / 1e6


async def attend(port: int, case) -> dict[str, float]:
    students = []
    async with AsyncExitStack() as seats:

        async def seat(query: str = "data=cyclists") -> Student:
            students.append(student := Student(port, 0, query))
            return await seats.enter_async_context(student)

        await case(seat)
    return {
        "visitors with their table": sum(student.has_table for student in students),
        "told that the server is full": sum(student.refused for student in students),
        "… though they had their table": sum(student.refused and student.has_table for student in students),
        "errors": sum(student.errors for student in students),
    }


def measure(case, wait: float) -> dict[str, float]:
    with Server() as server:
        process, samples, done = psutil.Process(server.process.pid), [], threading.Event()

        def sample() -> None:
            while not done.wait(0.01):
                samples.append(used(process))

        sampler = threading.Thread(target=sample)
        sampler.start()
        try:
            counts = asyncio.run(attend(server.port, case))
        finally:
            done.set()
            sampler.join()
        time.sleep(wait)
        after = {"after they have left, MB": used(process), "… measured after, s": wait} if wait else {}
        return {"peak, MB": max(samples)} | counts | after


def run(names: list[str]) -> None:
    show("Memory", {title: measure(case, wait) for title, case, wait in map(CASES.__getitem__, names or CASES)})
