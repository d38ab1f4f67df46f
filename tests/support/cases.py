"""Checks a worked case: a position with `moves`, and either `refused` or `expect`."""

import tomllib
from collections import Counter

from raiders_core import wasteland


def load_cases(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["case"]


def _lookup(verdict, key):
    position = verdict["position"]
    match key.split("."):
        case ["fired"]:
            return [
                [each["card"], -1 if each["cause"] is None else each["cause"]] for each in verdict["fired"]
            ]
        case ["sites", number, field]:
            return position["sites"][int(number) - 1][field]
        case [gang, field]:
            (player,) = (each for each in position["players"] if each["gang"] == gang)
            return player["hand"] + player["deck"] if field == "cards" else player[field]
    return verdict[key] if key in verdict else position[key]


def check_case(case):
    verdict = wasteland.judge(case)
    if "refused" in case:
        assert (verdict["ok"], verdict.get("move")) == (False, len(case["moves"]))
        assert verdict["rule"] in case["refused"], verdict["message"]
        assert verdict["message"] == case.get("message", verdict["message"])
        assert verdict["position"] == wasteland.judge(case | {"moves": case["moves"][:-1]})["position"]
        return
    assert verdict["ok"], verdict["message"]
    assert case["expect"]
    for key, expected in case["expect"].items():
        actual = _lookup(verdict, key)
        if isinstance(actual, list) and isinstance(expected, int):
            assert len(actual) == expected, key
        elif isinstance(expected, list) and key != "fired":
            assert Counter(actual) == Counter(expected), key
        else:
            assert actual == expected, key
