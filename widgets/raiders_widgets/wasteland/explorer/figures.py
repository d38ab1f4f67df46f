"""Measured figures in words. None is given without its interval."""

from fractions import Fraction
from math import isfinite

from raiders_core.bots.results import Estimate, signed
from raiders_core.text.grammar import figure
from raiders_widgets.wasteland.messages import say


def percent(odds: Fraction | float) -> str:
    return say("advice.tiny") if 0 < odds < 0.005 else f"{float(odds):.0%}"


def rate(times: float) -> str:
    return figure(float(times), ".1f" if times >= 0.995 else ".2f")


def points_range(points: Estimate) -> str:
    if not isfinite(points.high - points.low):
        return say("figures.unknown")
    return say("figures.range", low=signed(points.low), high=signed(points.high))


def rate_range(times: Estimate) -> str:
    return say("figures.range", low=rate(times.low), high=rate(times.high))


def gain(points: Estimate) -> str:
    return say("figures.gain", points=signed(points.value), range=points_range(points))


def how_often(times: Estimate) -> str:
    if not times.value:
        return say("figures.never", high=rate(times.high)) if times.high else say("figures.unseen")
    return say("figures.often", times=rate(times.value), range=rate_range(times))
