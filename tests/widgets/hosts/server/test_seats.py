"""Places on a real server."""

import asyncio
import hashlib
import os
import shutil
import signal

import pytest

from raiders_core import packs, wasteland
from raiders_core.tutor.course import lessons
from raiders_widgets.hosts.pages.view import PAUSED
from tests.support.learner import solving_clicks
from tests.support.paths import SAMPLES
from tests.support.workshop import Visitor, Workshop, eventually, survivors

pytestmark = pytest.mark.long


def test_a_class_from_the_first_learner_to_a_crash_and_back(tmp_path):
    lesson = lessons()["hire"]
    exercise = lesson.exercises()[0]
    packs.export(tmp_path / "cards.csv", wasteland.practice_pack())

    async def check(workshop):
        async with (
            Visitor(workshop) as ann,
            Visitor(workshop, cookies=ann.http.cookie_jar) as tab,
            Visitor(workshop) as phone,
            Visitor(workshop) as other,
            Visitor(workshop, "ru-RU,ru;q=0.9") as late,
        ):
            # A double tap: the first reply, with its cookie, is lost.
            await phone.knock(name="Ann", form="same")
            phone.http.cookie_jar.clear()
            await ann.join(name="Ann", form="same")
            await tab.connect()
            await phone.join(code=ann.code.lower())
            await other.join(name="Ann")
            assert "Ann (2)" in other.html and other.code != ann.code == phone.code

            status, page = await late.knock(name="Вера")
            assert status == 503 and "нет свободных мест" in page

            await ann.ask(do="open", notebook=lesson.notebook)
            await tab.until(lambda: tab.page["notebook"] == lesson.notebook)
            for action in solving_clicks(exercise):
                await ann.click(action)
            assert other.page["notebook"] != lesson.notebook
            await ann.click("exercise:0")
            await ann.click("hint")
            await tab.until(lambda: "notice tip" in tab.html)

            assert workshop.kill() == []
            links = workshop.join_link, workshop.teacher_link
            workshop.start()
            assert (workshop.join_link, workshop.teacher_link) == links
            assert (await late.knock(name="Вера"))[0] == 503
            await ann.connect()
            assert ann.page["notebook"] == lesson.notebook and "★★★" in ann.html
            with workshop.records() as records:
                assert [each.label for each in records.learners()] == ["Ann", "Ann (2)"]
                assert [each.exercise for each in records.activity() if each.kind == "solved"] == [
                    exercise.id
                ]
                assert "cards.csv" in records.pack.titles().values()

            await other.fetch("/class/leave", "POST")
            await late.join(name="Вера")
            assert late.page["language"] == "ru"

            await ann.click("exercise:0")
            await ann.click("hint")
            await ann.until(lambda: "notice tip" in ann.html)

    with Workshop(tmp_path, "--class-size", "2", "--pack", str(tmp_path / "cards.csv")) as workshop:
        asyncio.run(check(workshop))
        started = workshop.processes()
        assert workshop.stop() == 0
        assert "Traceback" not in workshop.output
        assert len(started) > 1 and survivors(started) == []


@pytest.mark.skipif(os.name != "posix", reason="It sends SIGINT.")
def test_idle_places_are_freed(tmp_path):
    async def check(workshop):
        async with Visitor(workshop) as ann, Visitor(workshop) as bob:
            await ann.join(name="Ann")
            assert (await bob.knock(name="Bob"))[0] == 503
            await ann.disconnect()

            async def bob_is_in():
                return (await bob.knock(name="Bob"))[0] == 200

            await eventually(bob_is_in)
            await bob.connect()
            assert (await ann.fetch("/class/seat", "POST"))[0] == 503
            await bob.until(lambda: bob.socket.closed)
            assert bob.socket.close_code == PAUSED
            assert "Ann" in (await ann.connect()).html

    with Workshop(tmp_path, "--class-size", "1", "--idle-minutes", "0.02") as workshop:
        asyncio.run(check(workshop))
        workshop.server.send_signal(signal.SIGINT)
        assert workshop.server.wait(30) == 0 and "Traceback" not in workshop.output


def test_a_data_folder_and_cookies_of_the_first_release_still_work(tmp_path):
    workshop = Workshop(tmp_path)
    workshop.data.mkdir()
    shutil.copy(SAMPLES / "class-1.sqlite", workshop.data / "class.sqlite")
    shutil.copy(SAMPLES / "class-secrets-1.json", workshop.data / "secrets.json")
    with workshop.records() as records:
        learner, answers = records.learners()[0], records.activity()
    # Named by the first six signs of the token's SHA-256.
    ending = hashlib.sha256(b"sampletoken2").hexdigest()[:6]

    async def check():
        async with Visitor(workshop) as back:
            cookies = {f"raiders-class-{ending}": "sampletoken2", f"raiders-learner-{ending}": learner.key}
            back.http.cookie_jar.update_cookies(cookies)
            # Its open page reloads on this answer.
            assert (await back.fetch("/class/seat", "POST", headers={"Origin": workshop.address}))[0] == 403
            assert (await back.visit("/")).code == learner.code

    with workshop:
        assert workshop.join_link == f"{workshop.address}/?token=sampletoken2"
        asyncio.run(check())
    with workshop.records() as records:
        assert records.activity()[: len(answers)] == answers
