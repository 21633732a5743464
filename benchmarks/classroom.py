"""400 students on one server process of our own, on loopback, for a bounded time."""

import asyncio
import time

import numpy as np
import psutil

from benchmarks import shapes
from benchmarks.report import show
from benchmarks.student import Student
from tests.browser.harness import Server

STUDENTS = 400
PAUSE = 5  # seconds between one student's changes


async def attend(port: int, seed: int, until: float, stay: float, log: list[tuple[float, float]]) -> int:
    """One seat. After about `stay` seconds its student leaves, and a new one comes."""
    errors = 0
    await asyncio.sleep(2 * PAUSE * seed / STUDENTS)
    while time.monotonic() < until:
        seed += STUDENTS
        async with Student(port, seed) as student:
            leaving = min(until, time.monotonic() + stay * student.random.uniform(0.5, 1.5))
            while time.monotonic() < leaving:
                next_change = time.monotonic() + PAUSE * student.random.uniform(0.5, 1.5)
                elapsed = await asyncio.wait_for(student.change_something(), 60)
                log.append((time.monotonic(), elapsed))
                await asyncio.wait_for(student.prepare(), 60)
                await asyncio.sleep(next_change - time.monotonic())
        errors += student.errors
    return errors


async def lecture(server: Server, seconds: float, stay: float = 3600, large: bytes = b"") -> dict[str, float]:
    process, began, log, memory = psutil.Process(server.process.pid), time.monotonic(), [], []
    visits = [attend(server.port, seed, began + seconds, stay, log) for seed in range(STUDENTS)]
    seats = asyncio.gather(*visits, *([at_the_limits(server.port, large)] if large else []))
    cpu = sum(process.cpu_times()[:2])
    while not seats.done():
        memory.append(process.memory_info().rss / 1e6)
        await asyncio.sleep(0.1)
    cpu = sum(process.cpu_times()[:2]) - cpu
    times = 1000 * np.array([elapsed for at, elapsed in log if at > began + 3 * PAUSE])  # once all are seated
    fifths = [float(np.median(part)) for part in np.array_split(memory, 5)]
    return {
        "changes": len(times),
        "errors": sum(await seats),
        "median, ms": np.median(times),
        "95th percentile, ms": np.percentile(times, 95),
        "slowest, ms": times.max(),
        "server CPU, % of one core": 100 * cpu / (time.monotonic() - began),
        "peak memory, MB": max(memory),
    } | {f"memory in fifth {index}, MB": value for index, value in enumerate(fifths, 1)}


async def at_the_limits(port: int, content: bytes) -> int:
    """One more visitor, who uploads the largest table allowed and asks for the dearest things."""
    await asyncio.sleep(3 * PAUSE)
    async with Student(port, -1) as student:
        await student.upload(content)
        await student.choose("method", "lasso")
        await student.choose("intercept", "penalized")
        await student.say(type="set_cells", rows=[[0, 1]], columns=[0], text="1")
        await student.choose("view", "validation")
    return student.errors


def run(names: list[str]) -> None:
    results = {}
    for shape in names or ("", "100000x19", "3990x500"):
        large = shapes.csv(shape) if shape else b""
        with Server() as server:
            results[f"plus one table of {shape}" if shape else "alone"] = asyncio.run(lecture(server, 60, large=large))
    show(f"{STUDENTS} students, one minute", results)


def run_soak(_: list[str]) -> None:
    with Server() as server:
        results = asyncio.run(lecture(server, 600, stay=120, large=shapes.csv("100000x19")))
    show(f"{STUDENTS} seats, ten minutes", {"each student stays 2 minutes": results})
