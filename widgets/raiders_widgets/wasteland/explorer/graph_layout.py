"""The combo graph as boxes and labelled arrows that read from left to right."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple, Self

import networkx as nx

from raiders_widgets.wasteland.explorer.layers import columns_of, lanes, place
from raiders_widgets.wasteland.explorer.lettering import width_of, wrapped
from raiders_widgets.wasteland.explorer.links import Key, Link, backbone, links_of, one_a_pair

Point = tuple[float, float]
_Ends = tuple[str, str, Link]
"""A link, after the names of the boxes that it joins."""
_MARGIN, _BETWEEN = 10, 8
_THINNEST = 1.5
_MOST_BESIDE = 8
_ALONG = (0.62, 0.5, 0.7, 0.38, 0.78, 0.3, 0.22)
"""Where a label may lie, as a share of the way from the busier end. Arrows fan out towards the other."""
_NEAR_ENDS = (0.86, 0.14)
_SAMPLES = 12
_CLAIMS = {"triggers": 1.6, "enables": 1.0}
"""To point rightwards."""
_LABEL_LETTERS = 12


class Scale(NamedTuple):
    width: float
    """What the picture aims for. Long labels make it wider."""
    height: float
    columns: int
    rows: int
    arrows: int
    card_width: float
    card_height: float
    tallest: float
    """A card with many arrows grows up to this, to keep them apart."""
    name_size: float
    label_size: float
    thickest: float


SLIDE = Scale(1040, 470, 4, 6, 18, 158, 40, 84, 15, 13, 14)
STRIP = Scale(1040, 130, 5, 3, 9, 140, 32, 32, 12.5, 11.5, 7)
PAGE = Scale(800, 200, 4, 4, 11, 128, 30, 52, 12, 11, 7)
SMALL = Scale(640, 0, 3, 8, 12, 132, 32, 70, 12.5, 11.5, 7)


@dataclass(slots=True)
class Box:
    name: str
    """Its card's id, and where a card is drawn twice, which of the two this is."""
    id: str
    card: Mapping[str, Any]
    x: float
    y: float
    height: float
    lines: list[str]
    loop: Link | None = None
    """The card sets off another copy of itself."""
    marks: str = ""


@dataclass(slots=True)
class Arrow:
    link: Link
    width: float
    is_faint: bool
    curves: list[tuple[Point, Point, Point, Point]] = field(default_factory=list)
    head: str = ""
    label_at: Point | None = None
    label_lines: list[str] = field(default_factory=list)
    label_width: float = 0
    label_height: float = 0
    marks: str = ""

    @property
    def path(self) -> str:
        points = [" ".join(f"{x:.1f} {y:.1f}" for x, y in curve[1:]) for curve in self.curves]
        return "M{:.1f} {:.1f}C".format(*self.curves[0][0]) + "C".join(points)

    def points(self, shares: Sequence[float]) -> Iterator[Point]:
        for share in shares:
            rest = 1 - share
            weights = rest**3, 3 * rest**2 * share, 3 * rest * share**2, share**3
            for curve in self.curves:
                x, y = (sum(w * p[axis] for w, p in zip(weights, curve, strict=True)) for axis in (0, 1))
                yield x, y


class Layout:
    def __init__(
        self,
        graph: "nx.MultiDiGraph[str]",
        columns: Mapping[str, int],
        strong: Sequence[_Ends],
        faint: Sequence[_Ends],
        scale: Scale,
    ) -> None:
        """`columns` has each box's name. Strong links are routed and labelled; faint ones lie behind."""
        self.scale, self.games = scale, graph.graph.get("games")
        self.left_out = 0
        self.heaviest = max((link.weight for _, _, link in (*strong, *faint)), default=0) or 1
        self.is_measured = any("frequency" in data for _, _, data in graph.edges(data=True))
        routed = [ends for ends in strong if ends[0] != ends[1]]
        edges = tuple((a, b, 0.3 + link.weight / self.heaviest) for a, b, link in routed)
        self._columns = columns
        self._heights = self._heights_for(routed)
        nodes = tuple((name, at, self._heights[name] + _BETWEEN) for name, at in columns.items())
        self._placed = place(nodes, edges, scale.height)
        self._xs, self.width = self._across(routed, faint)
        self.height = round(self._placed.height + _MARGIN)
        self.boxes = {name: self._box(name, graph) for name in columns}
        for a, b, link in (*faint, *strong):
            if a == b:
                self.boxes[a].loop = link
        self.arrows = [self._faint(*ends) for ends in faint if ends[0] != ends[1]]
        self.arrows += self._labelled(self._routed(routed))[::-1]

    @classmethod
    def whole(
        cls,
        graph: "nx.MultiDiGraph[str]",
        links: Sequence[Link] | None = None,
        *,
        threshold: float | None = None,
        path: Collection[Key] = (),
        scale: Scale = SLIDE,
    ) -> Self:
        """Every card once. With no `threshold` it draws the backbone, and the links of `path` in any case."""
        links = links_of(graph) if links is None else links
        first = [link for key in path for link in links if link.key == key]
        pairs = one_a_pair([*first, *links])
        wanted = [link for link in pairs if link in first or link.weight >= (threshold or 0)]
        strong = one_a_pair([*first, *backbone(wanted, scale.arrows)])
        least = min((link.weight for link in strong), default=1)
        strong += [link for link in wanted if link.source == link.target and link.weight >= least]
        faint = [] if threshold is None else [link for link in wanted if link not in strong]
        heaviest = max((link.weight for link in strong), default=0) or 1
        edges = tuple(
            (*link.key[:2], 8 if link in first else _CLAIMS[link.kind] * (0.4 + 2 * link.weight / heaviest))
            for link in strong
        )
        most = max(scale.columns, len(first) + 1)
        columns = columns_of(tuple(sorted(graph)), edges, most, max(scale.rows, -(-len(graph) // most)))
        ends = [[(link.source, link.target, link) for link in each] for each in (strong, faint)]
        layout = cls(graph, columns, ends[0], ends[1], scale)
        layout.left_out = len(pairs) - len({*strong, *faint})
        return layout

    @classmethod
    def around(
        cls,
        graph: "nx.MultiDiGraph[str]",
        card: str,
        links: Sequence[Link] | None = None,
        *,
        threshold: float | None = None,
        scale: Scale = SLIDE,
    ) -> Self:
        """One card, between those that set it off and those that it sets off. Some may do both."""
        pairs = one_a_pair(links_of(graph) if links is None else links)
        pairs = [link for link in pairs if card in (link.source, link.target)]
        wanted = [
            link for link in pairs if (link.weight > 0 if threshold is None else link.weight >= threshold)
        ]
        most = _MOST_BESIDE if threshold is None else None
        before = [(f"{link.source} before", card, link) for link in wanted if link.source != card][:most]
        after = [(card, link.target, link) for link in wanted if link.target != card][:most]
        loops = [(card, card, link) for link in wanted if link.source == link.target]
        columns = {a: 0 for a, _, _ in before} | {card: 1} | {b: 2 for _, b, _ in after}
        first = min(columns.values())
        layout = cls(
            graph, {name: at - first for name, at in columns.items()}, [*before, *after, *loops], (), scale
        )
        layout.left_out = len(pairs) - len(before) - len(after) - len(loops)
        layout.boxes[card].marks = "focus"
        return layout

    def light(
        self,
        cards: Collection[str],
        edges: Collection[Key],
        path: Collection[Key] = (),
        broken: Key | None = None,
    ) -> Self:
        """`cards` and `edges` have happened, and the rest of `path` is to come. All else steps back."""
        ahead = {card for key in path for card in key[:2]}
        for box in self.boxes.values():
            box.marks = "lit" if box.id in cards else "ahead" if box.id in ahead else "dim"
        for arrow in self.arrows:
            arrow.marks = "lit" if arrow.link.key in edges else "ahead" if arrow.link.key in path else "dim"
            if arrow.link.key == broken:
                arrow.marks = "broken"
        return self

    @property
    def card_count(self) -> int:
        return len({box.id for box in self.boxes.values()})

    def thickness(self, weight: float) -> float:
        thickest = self.scale.thickest if self.is_measured else 3
        return round(max(_THINNEST, thickest * weight / self.heaviest), 1)

    def _across(self, strong: Sequence[_Ends], faint: Sequence[_Ends]) -> tuple[list[float], int]:
        """Each column's left edge, and the whole width. A gap holds its labels; a busy one gets more."""
        scale, last = self.scale, max(self._columns.values(), default=0)
        crossing: list[list[Link]] = [[] for _ in range(last + 1)]
        for a, b, link in strong:
            start, end = sorted((self._columns[a], self._columns[b]))
            for gap in range(start, max(end, start + 1)):
                crossing[gap].append(link)
        gaps = [max((self._label(link)[1] + 30 for link in links), default=50) for links in crossing]
        # An arrow within the last column bulges out of it.
        is_bulging = any(
            a != b and self._columns[a] == self._columns[b] == last for a, b, _ in (*strong, *faint)
        )
        gaps[last] *= 0.9 * is_bulging
        spare = max(0, scale.width - 2 * _MARGIN - (last + 1) * scale.card_width - sum(gaps))
        claims = [(len(links) + 1) ** 2 for links in crossing[:last]]
        for gap, claim in enumerate(claims):
            gaps[gap] = max(gaps[gap], min(gaps[gap] + spare * claim / sum(claims), 2.2 * scale.card_width))
        drawn = (last + 1) * scale.card_width + sum(gaps)
        width = round(max(scale.width, drawn + 2 * _MARGIN))
        return [(width - drawn) / 2 + at * scale.card_width + sum(gaps[:at]) for at in range(last + 1)], width

    def _y(self, item: object) -> float:
        return self._placed.middles[item] + _MARGIN / 2

    @property
    def name_room(self) -> float:
        return self.scale.card_width - self.scale.card_height - self.scale.name_size - 15

    def _box(self, name: str, graph: "nx.MultiDiGraph[str]") -> Box:
        card = name.removesuffix(" before")
        data = graph.nodes[card]
        x, y = self._xs[self._columns[name]], self._y(name) - self._heights[name] / 2
        lines = wrapped(data["name"], self.name_room, self.scale.name_size, 2)
        return Box(name, card, data, round(x, 1), round(y, 1), self._heights[name], lines)

    def _sides(self, source: str, target: str) -> tuple[bool, bool]:
        """Whether an arrow leaves by the right side, and whether it arrives there."""
        start, end = self._columns[source], self._columns[target]
        return start <= end, start >= end

    def _port_size(self, link: Link, is_head: bool) -> float:
        return self.thickness(link.weight) * (1.25 if is_head else 1) + (10 if is_head else 7)

    def _heights_for(self, strong: Sequence[_Ends]) -> dict[str, float]:
        sides: dict[tuple[str, bool], float] = defaultdict(float)
        for a, b, link in strong:
            leaves, arrives = self._sides(a, b)
            sides[a, leaves] += self._port_size(link, False)
            sides[b, arrives] += self._port_size(link, True)
        least, most = self.scale.card_height, self.scale.tallest
        return {
            name: round(min(most, max(least, sides[name, False], sides[name, True])))
            for name in self._columns
        }

    def _port(self, name: str, on_right: bool, shift: float = 0) -> Point:
        return self.boxes[name].x + self.scale.card_width * on_right, self._y(name) + shift

    def _join(self, arrow: Arrow, points: list[Point], arrives_on_right: bool) -> Arrow:
        way, (x, y) = 1 if arrives_on_right else -1, points[-1]
        length, half = 7 + arrow.width * 0.8, 3.5 + arrow.width * 0.62
        arrow.head = f"M{x + way:.1f} {y:.1f}l{way * length:.1f} {-half:.1f}v{2 * half:.1f}z"
        is_within_column = points[0][0] == x
        for (x1, y1), (x2, y2) in pairwise([*points[:-1], (x + way * length, y)]):
            bend = x1 + min(70, 48 + abs(y2 - y1) * 0.1) if is_within_column else (x1 + x2) / 2
            arrow.curves.append(((x1, y1), (bend, y1), (bend, y2), (x2, y2)))
        return arrow

    def _faint(self, source: str, target: str, link: Link) -> Arrow:
        leaves, arrives = self._sides(source, target)
        points = [self._port(source, leaves), self._port(target, arrives)]
        return self._join(Arrow(link, self.thickness(link.weight), True), points, arrives)

    def _routed(self, strong: Sequence[_Ends]) -> list[Arrow]:
        arrows = [Arrow(link, self.thickness(link.weight), False) for _, _, link in strong]
        columns = self._columns
        passed = [lanes(at, columns[a], columns[b]) for at, (a, b, _) in enumerate(strong)]
        # The arrows at one side of a box are stacked in the order of where they go.
        ports: dict[tuple[str, bool], list[tuple[float, int]]] = defaultdict(list)
        for at, (a, b, _) in enumerate(strong):
            way, (leaves, arrives) = [a, *passed[at], b], self._sides(a, b)
            ports[a, leaves].append((self._y(way[1]), at))
            ports[b, arrives].append((self._y(way[-2]), at))
        shifts: dict[tuple[str, int], float] = {}
        for (name, _), stack in ports.items():
            sizes = {at: self._port_size(strong[at][2], strong[at][1] == name) for _, at in sorted(stack)}
            squeeze, top = min(1, self._heights[name] * 0.88 / sum(sizes.values())), -sum(sizes.values()) / 2
            for at, size in sizes.items():
                shifts[name, at], top = (top + size / 2) * squeeze, top + size
        for at, (a, b, _) in enumerate(strong):
            leaves, arrives = self._sides(a, b)
            through = [
                (self._xs[lane[1]] + self.scale.card_width * side, self._y(lane))
                for lane in passed[at]
                for side in (not leaves, leaves)
            ]
            points = [self._port(a, leaves, shifts[a, at]), *through, self._port(b, arrives, shifts[b, at])]
            self._join(arrows[at], points, arrives)
        return arrows

    def _label(self, link: Link) -> tuple[list[str], float]:
        """Its lines, and their width."""
        size = self.scale.label_size
        lines = wrapped(link.label, _LABEL_LETTERS * size * 0.6, size, 2)
        return lines, round(max((width_of(line, size) for line in lines), default=0) * 0.95 + 9)

    def _labelled(self, arrows: list[Arrow]) -> list[Arrow]:
        """Each label lies on its own arrow, clear of cards and labels, where it hides least of the others."""
        scale = self.scale
        # Half a width and half a height about a middle. A card's takes in the heads of its arrows.
        taken = [
            (box.x + scale.card_width / 2, self._y(name), scale.card_width / 2 + 6, box.height / 2)
            for name, box in self.boxes.items()
        ]
        ends = Counter(card for arrow in arrows for card in arrow.link.key[:2])
        lines = [list(arrow.points([at / _SAMPLES for at in range(1, _SAMPLES)])) for arrow in arrows]
        for at, arrow in enumerate(arrows):
            arrow.label_lines, arrow.label_width = self._label(arrow.link)
            arrow.label_height = scale.label_size * len(arrow.label_lines) + 5
            if not arrow.link.label:
                continue
            wide, high = arrow.label_width / 2, arrow.label_height / 2
            others = [point for line in (*lines[:at], *lines[at + 1 :]) for point in line]
            is_fanning = ends[arrow.link.source] >= ends[arrow.link.target]
            along = [share if is_fanning else 1 - share for share in _ALONG]
            # Failing a place astride its arrow, it rests on it or hangs from it.
            for shares, shifts in ((along, (0,)), ([*along, *_NEAR_ENDS], (1 - high, high - 1))):
                spots = [(x, y + shift) for x, y in arrow.points(shares) for shift in shifts]
                free = [
                    (sum(abs(x - a) < wide + 4 and abs(y - b) < high + 3 for a, b in others), rank, x, y)
                    for rank, (x, y) in enumerate(spots)
                    if not any(abs(x - a) < wide + w and abs(y - b) < high + h + 1 for a, b, w, h in taken)
                ]
                if free:
                    *_, x, y = min(free)
                    arrow.label_at = round(x, 1), round(y, 1)
                    taken.append((x, y, wide, high))
                    break
        return arrows
