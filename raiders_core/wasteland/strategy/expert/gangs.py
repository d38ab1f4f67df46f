"""What the value sees of a gang at the start of an hour.

Hand and deck count as one supply, which keeps the luck of the latest draw out of a comparison between plans.
"""

from collections.abc import Sequence
from typing import NamedTuple

from raiders_core.wasteland.abilities.vocabulary import TOKENS
from raiders_core.wasteland.rules.measures import bonus, onslaught
from raiders_core.wasteland.rules.state import HAND_SIZE, SITE_LOOT, State
from raiders_core.wasteland.strategy.expert.traits import Traits, TraitTable

Row = tuple[float, ...]

_COUNTS = (
    *("heads", "first-3-heads", "first-8-heads", "one-leader", "leaders", "slaves", "fanatics"),
    *("wounded", "healing", "posted", "one-in-supply", "first-4-in-supply", "supply"),
    *("recruits", "recruit-share", "can-call", "hired", "tricks", "one-trick", "to-move"),
    *("resources", "has-iron", "has-services", "can-deploy", "can-heal"),
)
_STATS = ("onslaught", "defence", "income")


def _of(*piles: str) -> list[str]:
    return [f"{pile}-{trait}" for pile in piles for trait in Traits._fields]


MEANS = {
    "soon": (*_COUNTS, *_of("entry", "capture", "base", "trick")),
    "later": (*_COUNTS, *_of("all-entry", "all-capture")),
    "today": (*_STATS, "healing"),
}
"""The names of a gang's means. Each group counts as far as its span of the game is still to come."""
STOCK = (*MEANS["soon"], *_of("all-entry", "all-capture"), "onslaught-today")
"""All its means, once each, for the network that judges them together."""
OUTLOOK = (
    *("always", *MEANS, "last-day", "sites", "loot", "rival-sites", "power", "surge"),
    *("rival-power", "rival-surge", "rival-wounded", "rival-tricks", "rival-supply", "rival-posted"),
)
"""What else that network sees."""


class Gang(NamedTuple):
    means: tuple[Row, Row, Row]
    power: int
    """The onslaught on its base."""
    can_lead: float
    surge: float
    """The onslaught that it can expect to add before its next attack."""
    trick_surge: float
    supply: int
    hurry: float
    guard: float
    destroy: float
    wounded: int
    tricks: int
    posted: int

    @property
    def stock(self) -> Row:
        soon, later, today = self.means
        return *soon, *later[len(_COUNTS) :], today[0]


def rivals(gangs: Sequence[Gang]) -> list[int]:
    """Each seat's strongest."""
    if len(gangs) == 2:
        return [1, 0]
    first, second, *_ = sorted(range(len(gangs)), key=lambda seat: -gangs[seat].power - gangs[seat].surge)
    return [second if seat == first else first for seat in range(len(gangs))]


def outlooks(state: State, gangs: Sequence[Gang], left: Row) -> list[Row]:
    found = []
    for seat, rival in enumerate(rivals(gangs)):
        own, other = gangs[seat], gangs[rival]
        held = [site.loot for site in state.sites if site.holder == seat]
        taken = [site.holder for site in state.sites].count(rival)
        row = (
            1, *left, state.day >= state.days, min(3, len(held)), min(12, sum(held)) / 4, min(3, taken),
            min(20, own.power) / 4, own.surge / 2, min(20, other.power) / 4, other.surge / 2,
            min(14, other.wounded) / 4, min(6, other.tricks) / 2, min(14, other.supply) / 4,
            min(14, other.posted) / 4,
        )  # fmt: skip
        found.append(row)
    return found


def spans(state: State) -> tuple[float, float, float]:
    """How much is left of each span in `MEANS`, from 0 to 1."""
    today = min(1.0, sum([site.loot for site in state.sites]) / (SITE_LOOT * (len(state.players) + 1)))
    days = min(4, state.days - state.day + today)
    return min(1.0, days * 1.5), days / 4, today


def posted(state: State, seat: int) -> list[str]:
    return [card for site in state.sites if site.holder == seat for card in site.squad if card not in TOKENS]


def _punch(its: Traits, supply: int) -> float:
    """What an ability adds to an attack."""
    return min(its.deploy, max(0, supply - 1)) + its.push + 2 * its.fanatics + its.knock


def _surge(entries: list[Traits], supply: int, in_hand: float) -> float:
    """That of the best card to expect in a hand."""
    surge, unseen = 0.0, 1.0
    for punch in sorted([_punch(each, supply) for each in entries], reverse=True)[:3]:
        surge += unseen * in_hand * punch
        unseen *= 1 - in_hand
    return surge


def gang(state: State, seat: int, traits: TraitTable) -> Gang:
    player, cards = state.players[seat], state.cards
    supply, base, wounded = player.hand + player.deck, player.base, len(player.wounded)
    on_sites, size = posted(state, seat), len(supply)

    def fired_by(trigger: str, pile: list[str]) -> list[str]:
        return [card for card in pile if cards[card].trigger == trigger]

    in_hand, owned = HAND_SIZE / max(HAND_SIZE, size), supply + base + player.wounded + on_sites
    entries, held, total = fired_by("entry", supply), player.tricks, traits.total
    coming, ready, tricks = total(entries, in_hand), total(fired_by("capture", base)), total(held)
    slaves, fanatics = base.count("slave"), base.count("fanatic")
    heads, hires = len(base) - slaves - fanatics, len(state.market) + len(state.mercenaries)
    leaders = [cards[card].kind for card in base].count("fighter")
    recruits = [cards[card].kind for card in supply].count("fighter")
    can_call, healing = not size and not hires, (state.day < state.days) * min(14, wounded) / 2
    counts = (
        min(20, heads) / 2, min(3, heads), min(8, heads) / 2, min(1, leaders), min(3, leaders),
        min(10, slaves) / 2, min(8, fanatics), min(14, wounded) / 2, healing, min(14, len(on_sites)) / 2,
        min(1, size), min(4, size), min(10, size) / 2,
        min(2, recruits), recruits / max(1, size), can_call, min(14, len(player.hired)) / 2,
        min(6, len(held)), min(1, len(held)), seat == state.turn,
        len(set(player.trophies)), "iron" in player.trophies, "services" in player.trophies,
        min(ready.deploy, size), min(ready.heal, wounded),
    )  # fmt: skip
    means = (
        (*counts, *coming, *total(fired_by("capture", supply), in_hand), *ready, *tricks),
        (*counts, *total(fired_by("entry", owned), 0.5), *total(fired_by("capture", owned), 0.5)),
        (*[max(-3, min(3, bonus(player.lasting, stat))) for stat in _STATS], healing),
    )
    return Gang(
        means,
        power=onslaught(state, seat, base),
        can_lead=1.0 if leaders else 0.7 * bool(recruits),
        surge=1 + can_call + _surge([traits[card] for card in entries], size, in_hand),
        trick_surge=max([0.0, *[_punch(traits[card], size) for card in held]]),
        supply=size + min(3, hires // 2),
        hurry=min(4, coming.hurry + ready.hurry + tricks.hurry),
        guard=min(6, coming.guard + ready.guard + tricks.guard),
        destroy=min(1, coming.destroy + tricks.destroy),
        wounded=wounded,
        tricks=len(held),
        posted=len(on_sites),
    )
