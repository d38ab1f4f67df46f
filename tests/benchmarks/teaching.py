"""What the teacher's panel costs the class server: `python -m tests.benchmarks.teaching`. Times are CPU."""

import random
import statistics
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from raiders_core.classes import ClassRecords
from raiders_core.classes.pairing import swiss_round
from raiders_core.classes.tables import Standing
from raiders_core.classes.tournaments import Scoreboard, Tournament
from raiders_widgets.teaching.projector import Projector
from raiders_widgets.teaching.teacher import TeacherScreen
from tests.support.classes import LINK, Clock, did, simulate_class
from tests.support.contexts import plain_context

LEARNERS, ROUNDS = 100, 3


def timed(work):
    began = time.process_time()
    return work(), 1000 * (time.process_time() - began)


def a_second(records, screen):
    """With the timer running: first in a still room, and then with an answer and 15 moves each second."""
    medians, dice = [], random.Random(1)
    for is_busy in (False, True):
        costs = []
        for _ in range(9):
            records.clock.now += 1
            learners = records.learners()
            records.mark_present(each.id for each in learners)
            if is_busy:
                did(records, dice.choice(learners), "wrong", "one-hire", "0")
                for table in dice.sample(Scoreboard.latest(records).unfinished, 15):
                    standing = Standing(1 - table.deciding, dice.sample(range(40), 2), (0, 0))
                    records.tables.record(table.id, table.version + 1, 0, (), standing)
            costs.append(timed(screen.refresh)[1])
        medians.append(statistics.median(costs))
    return "{:.1f} ms a second when still, {:.1f} when busy".format(*medians)


def main(folder, records):
    dice = random.Random(1)
    simulate_class(records)
    while len(records.learners()) < LEARNERS:
        records.join("Guest")
    players, tournament = [each.id for each in records.learners()], Tournament(1, "wasteland", True, ROUNDS)
    for number in range(1, ROUNDS + 1):
        for table in Scoreboard(records, tournament).unfinished:
            records.tables.end(table.id, dice.sample(range(40), 2))
        board = Scoreboard(records, tournament)
        paired, pairing = timed(partial(swiss_round, players, board.history(), number, ROUNDS - number))
        _, dealing = timed(partial(board.seat, paired))
        print(f"round {number}: pairing {pairing:.0f} ms, dealing {dealing:.0f} ms")
        tournament = board.tournament
    panel = TeacherScreen(plain_context(folder), records, LINK)
    panel.click("timer:30")
    for tab in ("room", "plans", "tables"):
        panel.click(f"tab:{tab}")
        print(f"the {tab} tab: {a_second(records, panel)}")
    for scene in ("tables", "standings"):
        panel.click(f"project:{scene}")
        cost = a_second(records, Projector(plain_context(folder), records, LINK))
        print(f"{scene} on the projector: {cost}")


if __name__ == "__main__":
    with TemporaryDirectory() as name, closing(ClassRecords(Path(name) / "class", Clock())) as opened:
        main(Path(name), opened)
