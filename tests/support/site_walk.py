"""Stands in for the site's scripts. The site's tests also run this file's text in Pyodide."""

import json
import random
import re
from html import unescape
from tempfile import mkdtemp

from raiders_widgets.hosts.browser import helper
from raiders_widgets.hosts.browser.addresses import language_at
from raiders_widgets.hosts.browser.course import course
from raiders_widgets.hosts.browser.tab import Tab
from raiders_widgets.screens.jobs import Failure


class Visitor:
    """One tab, and what its page has been told."""

    def __init__(self, folder, club="/no club"):
        self.tab = Tab(str(folder), str(club), self)
        self.parts, self.downloads, self.jobs = {}, [], {}

    def send(self, text):
        news = json.loads(text)
        if "download" in news:
            self.downloads.append(news)
            return
        for key, look in news["parts"].items():
            if "edits" in look:
                lines = self.parts[key]["html"].split("\n")
                runs = (lines[slice(*each)] if isinstance(each, list) else [each] for each in look["edits"])
                look["html"] = "\n".join(line for run in runs for line in run)
            self.parts[key] = look
        if "page" in news:
            self.parts = {key: self.parts[key] for key in news["page"]["order"]}

    def start(self, number, work, seconds, is_quick):
        self.jobs[number] = work

    def cancel(self, number):
        del self.jobs[number]

    @property
    def html(self):
        return "".join(part["html"] for part in self.parts.values())

    def open(self, address):
        self.parts = {}
        self.tab.take(json.dumps({"do": "open", "address": address}))
        return self

    def actions(self):
        found = ((key, re.findall(r' data-act="([^"]*)"', part["html"])) for key, part in self.parts.items())
        return [(key, unescape(action)) for key, actions in found for action in actions]

    def click(self, action, key=None):
        key = key or next(key for key, offered in self.actions() if offered == action)
        request = {"do": "screen", "part": key, "act": action, "stamp": self.parts[key]["stamp"]}
        self.tab.take(json.dumps(request))

    def run_a_job(self):
        number = next(iter(self.jobs))
        self.tab.end(number, helper.run(self.jobs.pop(number), lambda *done: self.tab.count(number, *done)))


def faults_of_a_walk(language, clicks):
    """Open each page, and click at random, on kinds of action that are new wherever there are any."""
    faults, tried, explain = [], set(), Failure.of
    Failure.of = lambda error: note(explain(error))

    def note(failure):
        if failure.kind == "fault":
            faults.append(f"{address}: {failure.error}")
        return failure

    def kind(action):
        return address.startswith("scrap"), re.sub(r"(?<!tab)(?<!save):.*", "", action)

    visitor, chance = Visitor(mkdtemp()), random.Random(1)
    try:
        for address in course().notebooks:
            if language_at(address) != language:
                continue
            visitor.open(address)
            for _ in range(clicks):
                if visitor.jobs:
                    visitor.run_a_job()
                elif offered := visitor.actions():
                    key, action = chance.choice(
                        [each for each in offered if kind(each[1]) not in tried] or offered
                    )
                    tried.add(kind(action))
                    visitor.click(action, key)
    finally:
        Failure.of = explain
    return faults
