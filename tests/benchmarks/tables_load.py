"""A class at shared tables, over loopback. Run: python -m tests.benchmarks.tables_load [--learners 100]

With the teacher's panel open, everyone comes to the lobby at once. Half open a table for a full game, Raiders
and Scrap by turns, and the others join. Each table hurries to its own stage of the game. Then they play at a
brisk person's pace, and the server is killed while moves are under way.
It is started again, and every table must show at least what either player had seen, and take the next move.
Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import random
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from statistics import median, quantiles

from raiders_core.games import GAMES
from tests.benchmarks.class_load import watch_as_teacher, watch_memory
from tests.support.together import lit, next_click
from tests.support.workshop import Visitor, Workshop, survivors

MILLISECONDS, MEGABYTES = 150, 700
PAUSE_SECONDS = (1.0, 3.0)
"""Before each move."""
MOST_UNTIMED = 60
"""A picture costs more once there is a story to tell, so the openings alone would flatter."""
TAP_SECONDS = 0.3
"""Between the clicks of one move, such as a squad's."""


class Player(Visitor):
    events, shown_at = 0, 0.0
    """How many of the game's events the page shows, and since when."""

    def take(self, news):
        super().take(news)
        if "parts" in news:
            found = re.search(r'data-script=\'[^\']*?"end":(\d+)', self.html)
            if (events := int(found[1]) if found else 0) != self.events:
                self.events, self.shown_at = events, time.perf_counter()


class Table:
    def __init__(self, players, number):
        self.players, self.number = players, number
        self.game, self.dice, self.waits = list(GAMES)[number % len(GAMES)], random.Random(number), []

    async def sit_down(self):
        host, guest = self.players
        for at, player in enumerate(self.players):
            await player.join(name=f"Learner {self.number}-{at}", language=("en", "ru")[at])
            await player.ask(do="open", notebook="tables")
        for action in (f"choose:game:{self.game}", "choose:mode:full", "open-table"):
            await host.click(action)
        joining = "join:" + re.search(r"<h2>Table (\d+)", host.html)[1]
        await guest.until(lambda: guest.offering(joining))
        await guest.click(joining)
        await host.until(lambda: host.events and host.events == guest.events)

    @property
    def events(self):
        return max(player.events for player in self.players)

    async def move(self):
        """Returns how long it took to reach the rival's page, or None if the game is over."""
        for mover, rival in (self.players, self.players[::-1]):
            before = mover.events
            while lit(mover.html):
                began = time.perf_counter()
                await mover.click(next_click(mover.html, self.dice))
                if mover.events != before:
                    await rival.until(lambda mover=mover, rival=rival: rival.events == mover.events)
                    return rival.shown_at - began
                await asyncio.sleep(TAP_SECONDS)
        return None

    async def run_up(self):
        for _ in range(self.dice.randint(0, MOST_UNTIMED)):
            await self.move()

    @property
    def is_over(self):
        return bool(self.players[0].offering("rematch"))

    async def play(self):
        with suppress(AssertionError, ConnectionError):
            while True:
                await asyncio.sleep(self.dice.uniform(*PAUSE_SECONDS))
                if (wait := await self.move()) is None:
                    return
                self.waits.append(wait)

    async def come_back(self):
        """Returns whether anything was lost, and whether the table is stuck."""
        seen = self.events
        for player in self.players:
            await player.disconnect()
            await player.connect()
        is_lost = min(player.events for player in self.players) < seen
        return is_lost, await self.move() is None and not self.is_over


async def kill_in_mid_move(workshop, tables):
    """At the moment when one page has seen a move. Returns the processes that outlived the server."""
    processes, before = workshop.processes(), sum(table.events for table in tables)
    async with asyncio.timeout(60):
        while sum(table.events for table in tables) == before:
            await asyncio.sleep(0.001)
    workshop.server.kill()
    workshop.server.wait()
    return survivors(processes)


async def hold_round(workshop, count, seconds):
    found = Counter()
    async with AsyncExitStack() as stack:
        players = [await stack.enter_async_context(Player(workshop)) for _ in range(count)]
        tables = [Table(players[at : at + 2], at // 2) for at in range(0, count - 1, 2)]
        teacher = await (await stack.enter_async_context(Visitor(workshop))).visit(workshop.teacher_link)
        await teacher.click("tab:tables")
        teaching, began = asyncio.create_task(watch_as_teacher(teacher)), time.perf_counter()
        await asyncio.gather(*(table.sit_down() for table in tables))
        found["seated"] = time.perf_counter() - began
        await asyncio.gather(*(table.run_up() for table in tables))
        server = workshop.processes()[0]
        found["cpu"] = -sum(server.cpu_times()[:2])
        watching = asyncio.create_task(watch_memory(workshop, found))
        playing = [asyncio.create_task(table.play()) for table in tables]
        await asyncio.sleep(seconds)
        found["cpu"] += sum(server.cpu_times()[:2])
        found["playing"] = sum(not task.done() for task in playing)
        found["broken"] = sum(
            task.done() and not table.is_over for task, table in zip(playing, tables, strict=True)
        )
        assert watching.cancel() and teaching.cancel()
        found["orphans"] = len(await kill_in_mid_move(workshop, tables))
        await asyncio.gather(*playing)
        began = time.perf_counter()
        workshop.start()
        for is_lost, is_stuck in await asyncio.gather(*(table.come_back() for table in tables)):
            found.update(lost=is_lost, stuck=is_stuck)
        found["back"] = time.perf_counter() - began
    return tables, found


def results(folder, count, seconds):
    """Each line, and whether its target is met."""
    with Workshop(folder, "--class-size", str(count)) as workshop:
        tables, found = asyncio.run(hold_round(workshop, count, seconds))
    waits = sorted(1000 * wait for table in tables for wait in table.waits)
    slow = quantiles(waits, n=20)[-1]
    return {
        f"{count} learners at {len(tables)} tables, all seated in {found['seated']:.1f} s;"
        f" {found['playing']} tables still playing at the kill, and {found['broken']} broken off": (
            found["playing"] >= 0.9 * len(tables) and not found["broken"]
        ),
        f"  memory: {found['pss'] / 1e6:.0f} MB (at most {MEGABYTES}); {found['rss'] / 1e6:.0f} MB if shared"
        " pages are counted in every process": found["pss"] <= MEGABYTES * 1e6,
        f"  {len(waits)} moves in {seconds:.0f} s, to the rival's page: median {median(waits):.0f} ms,"
        f" 95% within {slow:.0f} (at most {MILLISECONDS}), slowest {waits[-1]:.0f} ms": slow <= MILLISECONDS,
        f"  the server's processor time: {1000 * found['cpu'] / len(waits):.1f} ms a move": True,
        f"  after SIGKILL, all playing again in {found['back']:.1f} s: {found['lost']} tables lost a move,"
        f" {found['stuck']} are stuck; {found['orphans']} processes left": not (
            found["lost"] or found["stuck"] or found["orphans"]
        ),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, choices=range(2, 201, 2), metavar="N", default=100)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        found = results(folder, options.learners, options.seconds)
    for line, is_met in found.items():
        print(line if is_met else f"{line}  MISSED")
    return 0 if all(found.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
