"""The proof of a puzzle: a line that is sure to reach the goal, and what every rival line shares with it."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import reduce
from operator import and_
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from raiders_core.tutor.exercises import effort
from raiders_core.tutor.puzzle import Line, TooBig

N = TypeVar("N")
Verdict = Literal["open", "solved", "close", "missed"]
"""`close` doesn't solve a puzzle, but is too good to be called clearly worse."""
_LONGEST_LINE = 60


class Way(NamedTuple, Generic[N]):
    """One choice."""

    moves: Line
    marks: tuple[str, ...]
    """What sets a line apart from others, such as the card that it uses."""
    after: tuple[N, ...]
    """One for each way that hidden cards can fall. None at all if they might bring anything."""


class Tree(Protocol[N]):
    """The play from a position, as the learner can know it. Any method may raise TooBig."""

    @property
    def root(self) -> N: ...
    def key(self, node: N) -> Hashable: ...
    def verdict(self, node: N) -> Verdict: ...
    def is_own(self, node: N) -> bool: ...
    def ways(self, node: N) -> Iterable[Way[N]]:
        """The plainest first."""


class Finding(NamedTuple):
    line: Line | None = None
    """The simplest that is sure to solve it, with the rivals' most stubborn replies."""
    marks: tuple[str, ...] = ()
    shared: Counter[str] | None = None
    """The marks of every line that comes close or might be lucky. None if there is no such line."""

    @property
    def is_unique(self) -> bool:
        """Every other good line is this one, reordered or padded out."""
        return self.line is not None and self.shared == Counter(self.marks)

    @property
    def length(self) -> tuple[int, int, int]:
        line = self.line or ()
        return len(self.marks), effort(line), len(line)


_LEAVES: dict[Verdict, Finding] = {
    "solved": Finding((), (), Counter()),
    "close": Finding(shared=Counter()),
    "missed": Finding(),
}


class Proof(Generic[N]):
    def __init__(self, tree: Tree[N], most_positions: int) -> None:
        self._tree, self._positions_left = tree, most_positions
        self._known: dict[Hashable, Finding] = {}

    def finding(self) -> Finding:
        return self._at(self._tree.root, 0)

    def stubborn_reply(self) -> Line:
        """For a rival who is to move: a choice that spoils the goal if one does, or else the most trouble."""
        findings = [(way.moves, self._by(way, 0)) for way in self._tree.ways(self._tree.root)]
        return max(findings, key=lambda each: _trouble(each[1]))[0]

    def _at(self, node: N, depth: int) -> Finding:
        tree = self._tree
        self._positions_left -= 1
        if self._positions_left < 0 or depth > _LONGEST_LINE:
            raise TooBig
        if (verdict := tree.verdict(node)) != "open":
            return _LEAVES[verdict]
        if (key := tree.key(node)) not in self._known:
            findings = (self._by(way, depth) for way in tree.ways(node))
            self._known[key] = _best(findings) if tree.is_own(node) else _worst(findings)
        return self._known[key]

    def _by(self, way: Way[N], depth: int) -> Finding:
        findings = [self._at(node, depth + 1) for node in way.after] or [_LEAVES["close"]]
        shared = [each.shared for each in findings if each.shared is not None]
        if not shared:
            return Finding()
        first, needed = findings[0], reduce(and_, shared) + Counter(way.marks)
        if first.line is None or any(each.line != first.line for each in findings):
            return Finding(shared=needed)
        return Finding(way.moves + first.line, way.marks + first.marks, needed)


def _best(findings: Iterable[Finding]) -> Finding:
    good = []
    for each in findings:
        if each.line is not None and not each.marks:
            return each  # Nothing more is needed, so the other choices can't matter.
        if each.shared is not None:
            good.append(each)
    if not good:
        return Finding()
    simplest = min(good, key=lambda each: (each.line is None, each.length))
    return simplest._replace(shared=reduce(and_, [each.shared or Counter[str]() for each in good]))


def _trouble(finding: Finding) -> tuple[bool, bool, int, int]:
    """A rival makes the learner work, but doesn't drag things out for nothing."""
    return finding.shared is None, finding.line is None, len(finding.marks), -len(finding.line or ())


def _worst(findings: Iterable[Finding]) -> Finding:
    seen = []
    for each in findings:
        if each.shared is None:
            return each
        seen.append(each)
    return max(seen, key=_trouble)
