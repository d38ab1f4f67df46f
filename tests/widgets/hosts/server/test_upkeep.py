"""Places and rations, in this process."""

import time

import pytest

from raiders_widgets.hosts.pages.view import PAUSED
from raiders_widgets.hosts.server.pool import Pool
from raiders_widgets.hosts.server.rate_limits import Ration
from raiders_widgets.hosts.server.workshop import seats as places
from raiders_widgets.hosts.server.workshop.disk import Disk
from raiders_widgets.hosts.server.workshop.seats import Seats
from tests.support.views import Page


@pytest.fixture
def seats(records):
    return Seats(records, Disk(records), Pool(1), size=2, idle_seconds=100)


def sit(seats, learner, loop):
    seat = seats.take(learner)
    seat.admit(page := Page(seat.view, loop))
    return seat, page


def test_an_open_page_keeps_its_place_six_times_as_long_as_a_closed_one(seats, records, loop):
    (stayed, page), (left, gone) = (sit(seats, records.join(name), loop) for name in ("Ann", "Bob"))
    left.see_off(gone)
    closed = []
    for idle in (50, 150, 550, 650):
        stayed.active = left.active = time.monotonic() - idle
        seats.look_after()
        closed.append((left.view.is_closed, stayed.view.is_closed, seats.is_full))
    assert closed == [(False, False, True), (True, False, False), (True, False, False), (True, True, False)]
    assert page.closed_for == PAUSED


def test_a_fifth_page_pauses_the_oldest(seats, records, loop):
    learner = records.join("Ann")
    pages = [sit(seats, learner, loop)[1] for _ in range(places.MAX_PAGES + 1)]
    assert [page.closed_for for page in pages] == [PAUSED, None, None, None, None]


def test_only_a_learner_with_an_open_page_is_present(seats, records, loop):
    sit(seats, records.join("Ann"), loop)
    seats.take(records.join("Bob"))
    records.clock = lambda: 5.0
    seats.look_after()
    assert [each.seen == 5 for each in records.learners()] == [True, False]


def test_a_ration_comes_back_with_time_but_never_piles_up():
    now = [0]
    ration = Ration(2, seconds=60, clock=lambda: now[0])
    assert [ration.spend() for _ in range(3)] == [True, True, False]
    now[0] = 30
    assert [ration.spend() for _ in range(2)] == [True, False]
    now[0] = 9999
    assert [ration.spend() for _ in range(3)] == [True, True, False]
