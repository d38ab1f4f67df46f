"""Questions on contests."""

from raiders_core.scrap.cards import FACES
from raiders_core.scrap.course.drills.case import ARMOURS, WEAPONS, Case, Form
from raiders_core.scrap.messages import say
from raiders_core.scrap.rules.story import player_name
from raiders_core.tutor.questions import Question

_LIGHT_WEAPONS = ("", "", *WEAPONS[:2])


def joining(case: Case) -> Question:
    for player in case.players:
        case.arm(player, _LIGHT_WEAPONS)
    case.words["need"] = case.meet("demo.convoy").requires.damage
    seat = ("drawer", "other").index(case.vary("drawer", "other"))
    case.words["have"] = case.stats(seat).damage
    game = case.play("explore")
    right = "may" if (ask := game.view(None).ask) and ask.kind == "join" and ask.seat == seat else "cannot"
    if any(event.kind == "join" and event.seat == seat for event in game.log):
        right = "must"
    return case.choose(right, ("must", "may", "cannot"))


def _three_join(case: Case, dice: list[int]) -> tuple[str, ...]:
    case.seat_another()
    for player in case.players:
        case.arm(player)
    case.meet("demo.airdrop")
    case.roll(*dice)
    return "explore", "join", "join"


def occupying(case: Case) -> Question:
    moves = _three_join(case, case.chance.sample(range(1, FACES + 1), 3))
    seats = {"0": say("drill.you"), "1": player_name(1), "2": player_name(2)}
    return case.name_one(str(case.events(moves, "occupy")[0].seat), seats, moves)


def clashing(case: Case) -> Question:
    pair, odd, other = case.chance.sample(range(1, FACES + 1), 3)
    moves = _three_join(
        case, case.chance.sample([pair, odd, case.chance.choice((pair, pair, pair, other))], 3)
    )
    fights = case.events(moves, "fight")
    seats = sorted(seat + 1 for fight in fights for team in fight.facts["teams"] for seat in team.seats)
    right = "".join(f"p{seat}" for seat in seats) or "nobody"
    return case.choose(right, ("p1p2", "p1p3", "p2p3", "nobody"), moves)


def looting(case: Case) -> Question:
    case.roll(die := case.die())
    if case.vary("later", "at_once") == "later":
        other = case.occupy("p1").rolls[FACES - die].scrap
        return case.count_scrap(case.read("p1.scrap", ("loot",)), ("loot",), other_row=other)
    paid, moves = case.meet("demo.airdrop").rolls[die - 1].scrap, ("explore", "pass")
    return case.count_scrap(case.read("p1.scrap", moves), moves, paid_at_once=paid)


def occupied(case: Case) -> Question:
    case.occupy("p1", contest=case.chance.choice(("demo.airdrop", "demo.convoy")))
    case.me.update(weapon=case.chance.choice(WEAPONS[1:]), hand=["demo.charge"])
    case.fund(case.foe)
    moves = {"loot": "loot", "explore": "explore", "raid": "raid p2 demo.charge"}
    return case.allow(moves[case.vary("loot", *moves)])


def challenging(case: Case) -> Question:
    case.arm(case.me, _LIGHT_WEAPONS, ARMOURS)
    case.arm(case.foe, WEAPONS[1:])
    need = case.occupy("p2", contest="demo.convoy").requires.damage
    case.words.update(need=need, have=case.stats().damage)
    return case.allow("challenge p2")


def challenged(case: Case) -> Question:
    for player in case.players:
        case.arm(player, WEAPONS[:2], ARMOURS[:2])
    case.occupy("p2")
    mine, theirs, faces = case.stats(0).power, case.stats(1).power, range(1, FACES + 1)
    dice = case.chance.choice([(a, b) for a in faces for b in faces if mine + a != theirs + b])
    case.roll(*dice)
    case.words.update(mine=mine + dice[0], theirs=theirs + dice[1])
    moves = case.whole_turn("challenge p2")
    right = "dies" if case.read("p1.deaths", moves) else "holds"
    return case.choose(right, ("holds", "loots", "dies", "leaves"), moves)


FORMS: dict[str, tuple[Form, ...]] = {
    "contest.join": (joining,),
    "contest.roll": (occupying, clashing),
    "contest.loot": (looting, occupied),
    "contest.challenge": (challenging, challenged, challenged),
}
