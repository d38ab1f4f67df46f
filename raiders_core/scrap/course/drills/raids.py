"""Questions on raids."""

from raiders_core.scrap.course.drills.case import ARMOURS, CHAMPION, WEAPONS, Case, Form, card
from raiders_core.scrap.rules.state import DEATH_COST
from raiders_core.tutor.questions import Question


def _raided(case: Case, victim: str = "p1") -> str:
    """It is Player 2's turn. Returns their raid."""
    case.position["turn"], case.foe["hand"] = "p2", ["demo.charge"]
    return f"raid {victim} demo.charge"


def raiding(case: Case) -> Question:
    case.me["hand"] = [
        played := case.pick("card", "demo.charge", "demo.charge", "demo.launcher", "demo.rifle")
    ]
    case.fund(case.foe)
    return case.allow(f"raid p2 {played}")


def regearing(case: Case) -> Question:
    first, second = case.chance.sample(WEAPONS if case.coin() else ARMOURS, 2)
    case.me["hand"] = [case.pick("worn", first), case.pick("card", second)]
    case.fund(case.me)
    case.advance(_raided(case))
    if case.vary("first", "second") == "second":
        case.advance(f"equip {first}")
    return case.allow(f"equip {second}")


def breaching(case: Case) -> Question:
    bunkers = case.number(1, 3)
    explosives = bunkers + case.number(0, 1)
    case.me.update(CHAMPION, hand=["demo.charge"] * explosives)
    case.foe["hand"] = ["demo.bunker"] * bunkers
    case.fund(case.foe)
    case.words.update(explosives=explosives, bunkers=bunkers)
    moves = [*case.until("bunker", "raid p2 demo.charge")]
    game = case.play(*moves)
    while answers := [move for move in game.legal_moves() if move.verb == "play"]:
        moves.append(str(answers[0]))
        game.play(answers[0])
    return case.yes_or_no(any(event.kind == "breach" for event in game.log), moves)


def defending(case: Case) -> Question:
    case.arm(case.me)
    case.me["hand"] = [trap := case.pick("card", "demo.trap", "demo.turret")]
    case.fund(case.me)
    if away := case.vary("home", "away") == "away":
        case.occupy("p1")
    own, boost = case.stats().power, card(trap).power
    case.roll(case.die(), die := case.die())
    case.advance(*case.until("react", _raided(case)))
    moves = (f"play {trap}",)
    right = case.events(moves, "tie", "result")[0].facts["tallies"][1].total
    case.words.update(own=own, boost=boost)
    if away:
        return case.count(right, moves, away_counted=right + own, no_card=0)
    return case.count(right, moves, no_die=right - die, no_card=right - boost)


def allying(case: Case) -> Question:
    case.me["hand"] = [
        held := case.pick("card", "demo.launcher", "demo.antiraid", "demo.turret", "demo.charge")
    ]
    case.fund(case.seat_another())
    case.advance(_raided(case, "p3"))
    moves = (f"play {held}",) if case.is_legal(f"play {held}") else ()
    joined = [event.facts["on"] for event in case.events(moves, "ally")]
    return case.choose(joined[0] if joined else "neither", ("attack", "defence", "neither"), moves)


def prize(case: Case) -> Question:
    case.me.update(CHAMPION, hand=["demo.charge"])
    theirs, moves = case.fund(case.foe, 500, 1600), ("raid p2 demo.charge",)
    case.roll(case.die(), case.die())
    right = case.read("p1.scrap", moves)
    return case.count_scrap(right, moves, all_taken=theirs, death_money=right + DEATH_COST)


def sharing(case: Case) -> Question:
    case.me.update(CHAMPION, hand=["demo.charge", gift := case.pick("card", *ARMOURS)])
    case.fund(case.foe, 400)
    case.seat_another(hand=["demo.launcher"])
    case.words["amount"] = amount = 50 * case.number(1, 4)
    variant = case.vary("scrap", "card", "other")
    if variant == "other":
        case.me["scrap"] = 2 * amount
    else:
        case.advance(*case.until("share", "raid p2 demo.charge", "play demo.launcher"))
    return case.allow(f"give p3 {gift}" if variant == "card" else f"pay p3 {amount}")


def raiding_again(case: Case) -> Question:
    case.me["hand"] = ["demo.charge"]
    third = case.seat_another()
    variant = case.vary("blocked", "robbed", "since", "since")
    # Player 3 has a turn between Player 2's and the learner's.
    raider, victim, names = (case.foe, third, "p2 p3") if variant == "since" else (third, case.foe, "p3 p2")
    case.position["turn"], target = names.split()
    raider.update(CHAMPION, hand=["demo.charge"])
    case.fund(victim, 600, 1200)
    moves = [f"raid {target} demo.charge"]
    if variant == "blocked":
        victim["hand"] = ["demo.bunker"]
        moves += ["pass", "play demo.bunker"]
    case.advance(*case.whole_turn(*moves), *(["explore"] if variant == "since" else []))
    return case.allow(f"raid {target} demo.charge")


def round_the_table(case: Case) -> Question:
    """Whether the victim has had a turn since is to be worked out from the seats."""
    case.me["hand"] = ["demo.charge"]
    case.players += [{}, {}]
    raider, victim = case.chance.sample((2, 3, 4), 2)
    target = case.chance.choice((victim, victim, victim, raider))
    case.words.update(raider=raider, victim=victim, target=target)
    case.position.update(turn=f"p{raider}", encounters=["demo.field"] * 10)
    case.players[raider - 1].update(CHAMPION, hand=["demo.charge"])
    case.fund(case.players[victim - 1], 600, 1200)
    case.advance(*case.whole_turn(f"raid p{victim} demo.charge"), *["explore"] * (len(case.players) - raider))
    case.vary("raider" if target == raider else "safe" if victim < raider else "open")
    return case.allow(f"raid p{target} demo.charge")


FORMS: dict[str, tuple[Form, ...]] = {
    "raid.start": (raiding, regearing),
    "raid.breach": (breaching,),
    "raid.fight": (defending,),
    "raid.allies": (allying,),
    "raid.prize": (prize,),
    "raid.share": (sharing,),
    "raid.again": (raiding_again, round_the_table, round_the_table),
}
