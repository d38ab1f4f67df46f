"""What a learner can reach on a real server: only their own page."""

import asyncio
import base64
import json
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest
import yarl

from tests.support.workshop import Visitor, Workshop

pytestmark = pytest.mark.long

# Jupyter or the app serves most of these.
CLOSED = [
    "/voila/files/teacher.ipynb",
    "/voila/files/static/page.js",
    "/voila/render/teacher.ipynb",
    "/voila/render/00-start.ipynb",
    "/voila/tree",
    "/api/kernels/1",
    "/raiders/channel",
    "/voila/api/contents",
    "/voila/query/1",
    "/voila/execution/1",
    "/api/kernels",
    "/api/contents",
    "/api/sessions",
    "/api/terminals",
    "/files/secrets.json",
    "/teacher.ipynb",
    "/login",
    "/lab",
    "/class/x/keys.py",
    "/class/x/..%2Fkeys.py",
    "/class/../secrets.json",
]
TEACHERS = ["/teacher", "/teacher/", "/teacher/projector", "/teacher/x/page.js"]


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    with Workshop(tmp_path_factory.mktemp("guards"), "--class-size", "3") as workshop:
        yield workshop


@asynccontextmanager
async def learner(workshop, name="Ann"):
    async with Visitor(workshop) as visitor:
        await visitor.join(name=name)
        try:
            yield visitor
        finally:
            await visitor.fetch("/class/leave", "POST")


async def status(visitor, path, method="GET", **options):
    async with visitor.http.request(method, yarl.URL(path, encoded=True), **options) as reply:
        return reply.status


async def handshake(visitor, path, **options):
    try:
        await (await visitor.http.ws_connect(path, **options)).close()
    except aiohttp.WSServerHandshakeError as error:
        return error.status
    return 101


def test_nothing_opens_without_the_token(workshop):
    async def check():
        async with Visitor(workshop, "ru") as stranger:
            for path in (
                "/",
                "/?token=",
                "/?token=wrong",
                "/?token=%FF",
                "/class/x/page.js",
                *CLOSED,
                *TEACHERS,
            ):
                assert await status(stranger, path) == 403, path
            for path in ("/", "/class/seat", "/class/leave", "/teacher/seat"):
                assert await status(stranger, path, "POST", data={"name": "Eve"}) == 403
            assert await handshake(stranger, "/class/channel") == 403
            assert await handshake(stranger, "/teacher/channel") == 403
            assert "QR-код" in (await stranger.fetch("/"))[1]

    asyncio.run(check())


def test_a_learner_reaches_no_file_and_no_page_of_the_teachers(workshop):
    async def check():
        token = workshop.join_link.partition("token=")[2]
        async with learner(workshop) as ann, Visitor(workshop) as teacher:
            for path in CLOSED + TEACHERS:
                headers = {"Authorization": f"token {token}"}
                assert await status(ann, f"{path}?token={token}", headers=headers) in (403, 404), path
            assert await handshake(ann, f"/teacher/channel?token={token}") == 403
            await teacher.fetch(workshop.teacher_link)
            for path in TEACHERS:
                assert await status(teacher, path) == 200, path
            for path in CLOSED:
                assert await status(teacher, path) in (403, 404), path
            # A teacher's page from before an upgrade reloads on this answer.
            assert await status(teacher, "/api/kernels/1") == 404

    asyncio.run(check())


def test_secrets_are_swapped_for_cookies_and_a_page_may_load_nothing_from_elsewhere(workshop):
    async def check():
        async with Visitor(workshop) as visitor:
            path = workshop.teacher_link.removeprefix(workshop.address)
            async with visitor.http.get(path, allow_redirects=False) as reply:
                (cookie,) = reply.cookies.values()
                assert (
                    reply.headers["Location"] == "/teacher/" and cookie["httponly"] and not cookie["expires"]
                )
            async with visitor.http.get(workshop.join_link.removeprefix(workshop.address)) as reply:
                (cookie,) = reply.cookies.values()
                assert cookie["httponly"] and cookie["samesite"] == "Lax" and cookie["expires"]
                policy = reply.headers["Content-Security-Policy"]
                assert policy.startswith("default-src 'none'; script-src 'self';") and "*" not in policy

    asyncio.run(check())


def test_the_channel_carries_only_the_pages_own_requests(workshop):
    async def check():
        async with learner(workshop) as ann:
            before, start = dict(ann.parts), ann.clicking("start")
            await ann.socket.send_json({"header": {"msg_type": "execute_request"}, "content": {"code": "1"}})
            await ann.socket.send_bytes(json.dumps(start).encode())
            for nonsense in ("", "null", "[" * 4000, '{"content": 1}', '{"do": "follow"}', '{"do": 1}'):
                await ann.socket.send_str(nonsense)
            for more in ({"id": "\ud800"}, {"id": [1]}, {"stamp": 99}, {"part": 1}):
                await ann.socket.send_json(start | more)
            await ann.ask(do="screen", part=start["part"], upload="pack", name="x.csv", content="")
            assert ann.parts == before
            await ann.socket.send_str("x" * 5000)
            await ann.until(lambda: ann.socket.closed)

    asyncio.run(check())
    assert "Traceback" not in workshop.output


def test_a_flood_is_delayed_but_holds_up_nobody_else(workshop):
    async def check():
        async with learner(workshop) as ann, learner(workshop, "Bob") as bob:
            for _ in range(1000):
                await ann.socket.send_json({"do": "ping"})
            last = asyncio.create_task(ann.ask(do="ping"))
            await bob.click("start")
            assert bob.offering("phase:1") and last.cancel()
            await ann.fetch("/class/leave", "POST")

    asyncio.run(check())


def test_only_the_teachers_channel_takes_a_file(workshop):
    async def check():
        async with Visitor(workshop) as teacher:
            await (await teacher.visit(workshop.teacher_link)).click("tab:files")
            content = base64.b64encode(b"x" * 5_000_001).decode()
            await teacher.ask(
                do="screen", part=teacher.page["order"][-1], upload="pack", name="a.csv", content=content
            )
            await teacher.until(lambda: "5 MB" in teacher.html)

    asyncio.run(check())


def test_a_learner_cannot_speak_as_another(workshop):
    async def check():
        async with learner(workshop, "Ann") as ann, Visitor(workshop) as eve:
            with workshop.records() as records:
                anns = records.learners()[-1]
            await eve.knock(name="Evelyn")
            async with eve.http.ws_connect(f"/class/channel?learner={anns.id}") as socket:
                page = await socket.receive_str()
            assert "Evelyn" in page and ann.code not in page and "Evelyn" not in ann.html
            await eve.fetch("/class/leave", "POST")

    asyncio.run(check())


def test_another_sites_page_cannot_use_a_browsers_cookies(workshop):
    async def check():
        elsewhere = {"Origin": "http://elsewhere.test"}
        async with learner(workshop) as ann:
            await ann.fetch(workshop.teacher_link)
            assert await status(ann, "/class/leave", "POST", headers=elsewhere) == 403
            assert await handshake(ann, "/class/channel", headers=elsewhere) == 403
            assert await handshake(ann, "/teacher/channel", headers=elsewhere) == 403

    asyncio.run(check())


def test_a_bad_form_is_explained_and_takes_no_place(workshop):
    async def check():
        async with Visitor(workshop) as visitor:
            for name, complaint in ((" ", "Type your name"), ('"><b>' * 20, "too long")):
                code, page = await visitor.knock(name=name)
                assert code == 400 and complaint in page and '"><b>"' not in page
            assert await status(visitor, "/class/seat", "POST") == 403
            with suppress(aiohttp.ClientError):
                assert (await visitor.knock(name="Eve", padding="x" * 17_000))[0] == 400
            assert await status(visitor, "/class/seat", "POST") == 403

    asyncio.run(check())


def test_codes_cannot_be_guessed(workshop):
    async def check():
        async with learner(workshop) as ann, Visitor(workshop) as eve:
            assert [(await eve.knock(code="000000"))[0] for _ in range(6)] == [400] * 5 + [429]
            assert (await eve.knock(code=ann.code))[0] == 429

    asyncio.run(check())
