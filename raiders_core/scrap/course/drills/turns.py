"""Questions on a turn: locations, recyclers, medicine and death."""

from raiders_core.scrap.course.drills.case import ARMOURS, CHAMPION, MEDICINES, WEAPONS, Case, Form, card
from raiders_core.scrap.rules.state import DEATH_COST
from raiders_core.tutor.questions import Question


def rolling(case: Case) -> Question:
    before = case.fund(case.me, 100)
    met = case.meet("demo.field", "demo.field", "demo.mine")
    case.roll(die := case.die(3 if met.id == "demo.mine" else 1))
    right = case.read("p1.scrap", ("explore",))
    case.words["gain"] = right - before
    other = next((each.scrap for each in met.rolls if each.scrap not in (0, met.rolls[die - 1].scrap)), None)
    return case.count_scrap(right, ("explore",), **({"other_row": before + other} if other else {}))


def one_action(case: Case) -> Question:
    case.me["hand"] = ["demo.charge"]
    case.fund(case.foe)
    if case.vary("instead", "as_well") == "as_well":
        case.meet("demo.yard")
        case.roll(case.die(2))
        case.advance("explore")
    return case.allow("raid p2 demo.charge")


def requirement(case: Case) -> Question:
    case.arm(case.me, armours=("", "", "demo.jacket", "demo.jacket", "demo.vest"))
    case.words.update(need=case.meet("demo.lab", "demo.swamp").requires.defence, have=case.stats().defence)
    case.roll(case.die())
    right = "rolls" if case.events(("explore",), "roll") else "ends"
    return case.choose(right, ("rolls", "ends", "dies", "redraws"), ("explore",))


def falling_short(case: Case) -> Question:
    case.arm(case.me, armours=("", "", "demo.jacket"))
    before, met = case.fund(case.me), case.meet("demo.lab", "demo.swamp")
    case.roll(case.die())
    case.words.update(need=met.requires.defence, have=case.stats().defence)
    right, paid = case.read("p1.scrap", ("explore",)), before + met.rolls[0].scrap
    slips = {"let_in": paid, "died": before - DEATH_COST} if right == before else {"kept_out": before}
    return case.count_scrap(right, ("explore",), **slips)


def sure_reward(case: Case) -> Question:
    met = case.meet("demo.camp")
    case.roll(die := case.die())
    right, rolled = case.read("p1.scrap", ("explore",)), met.rolls[die - 1]
    case.words.update(rolled=rolled.scrap, sure=met.reward.scrap)
    if rolled.death:
        case.vary("dead")
        return case.count_scrap(right, ("explore",), dead_rewarded=met.reward.scrap)
    return case.count_scrap(right, ("explore",), no_reward=rolled.scrap)


def recycling(case: Case) -> Question:
    case.me["hand"] = [sold := case.pick("card", *WEAPONS, *ARMOURS)]
    variant = case.vary("after", "after", "before", "dead", "elsewhere")
    case.meet("demo.shed" if variant == "elsewhere" else "demo.yard")
    case.roll(1 if variant == "dead" else case.die(2))
    moves = () if variant == "before" else case.until("recycle", "explore")
    return case.allow(*moves, f"recycle {sold}")


def recycled(case: Case) -> Question:
    kept, sold = case.chance.sample(WEAPONS, 2)
    case.me.update(weapon=case.pick("worn", kept), hand=[case.pick("card", sold)])
    case.meet("demo.yard")
    case.roll(case.die(2))
    case.advance("explore")
    moves = (f"recycle {sold}", f"recycle active {kept}")
    right, case.step = case.read("p1.scrap", moves), 20
    case.words.update(one=card(sold).value, other=card(kept).value)
    return case.count(right, moves, half_value=right // 2, active_left=card(sold).value)


def boosted(case: Case) -> Question:
    case.me["hand"] = hand = case.chance.sample(MEDICINES, 2)
    case.pick("card", hand[0])
    case.pick("other", hand[1])
    case.arm(case.me, WEAPONS[:2], ARMOURS[:2])
    case.meet("demo.wolf")
    case.roll(case.die())
    moves = ("explore", *(f"play {each}" for each in hand))
    right, boosts = case.read("p1.fought", moves), [card(each).power for each in hand]
    case.words.update(bare=right - sum(boosts), one=boosts[0], two=boosts[1])
    return case.count(right, moves, too_late=right - sum(boosts), one_medicine=right - min(boosts))


def worn_off(case: Case) -> Question:
    case.arm(case.me, WEAPONS[1:], ARMOURS[1:])
    case.me["hand"] = [medicine := case.pick("card", *MEDICINES)]
    case.position["encounters"] = ["demo.wolf", "demo.field", "demo.wolf", "demo.field"]
    case.position["dice"] = [case.die(), case.die(), die := case.die()]
    case.advance("explore", f"play {medicine}", "explore")
    right = case.read("p1.fought", ("explore",))
    case.words.update(die=die, bare=right - die, boost=card(medicine).power)
    return case.count(right, ("explore",), still_boosted=right + card(medicine).power)


def escaping(case: Case) -> Question:
    case.me["hand"] = [medicine := case.pick("card", "demo.kit", *MEDICINES)]
    case.fund(case.me)
    case.meet("demo.mine", "demo.camp", "demo.yard")
    case.roll(1)
    case.advance("explore")
    return case.allow(f"play {medicine}")


def after_escape(case: Case) -> Question:
    case.me["hand"] = ["demo.kit", sold := case.pick("card", *WEAPONS)]
    case.meet("demo.yard")
    case.roll(1, case.die())
    moves, variant = ("explore", "play demo.kit"), case.vary("recycles", "draws", "rerolls")
    if variant == "recycles":
        return case.allow(*moves, f"recycle {sold}")
    if variant == "draws":
        return case.yes_or_no(bool(case.events(moves, "draw")), moves)
    return case.yes_or_no(len(case.events(moves, "roll")) > 1, moves)


def dying(case: Case) -> Question:
    before = case.fund(case.me, 300, 1200)
    case.meet("demo.mine", "demo.yard")
    case.roll(1)
    right = case.read("p1.scrap", ("explore",))
    return case.count_scrap(right, ("explore",), half_lost=before // 2, all_lost=0)


def bereft(case: Case) -> Question:
    worn, held = case.chance.sample(WEAPONS[:2], 2)
    case.me.update(weapon=worn, hand=[held])
    asked = case.pick("card", worn, worn, held)
    if case.vary("enemy", "player") == "enemy":
        case.meet("demo.robot")
        case.roll(case.die(1, 5))
        moves = case.whole_turn("explore")
    else:
        case.foe.update(CHAMPION)
        case.occupy("p2")
        case.roll(case.die(), case.die())
        moves = case.whole_turn("challenge p2")
    owners = {
        "kept": case.read(f"p1.{asked}", moves),
        "taken": case.read(f"p2.{asked}", moves),
        "discarded": 1,
    }
    return case.choose(next(fate for fate, count in owners.items() if count), list(owners), moves)


FORMS: dict[str, tuple[Form, ...]] = {
    "turn.encounter": (rolling, one_action),
    "turn.requirement": (requirement, falling_short, falling_short),
    "turn.reward": (sure_reward,),
    "recycle.where": (recycling, recycling, recycled),
    "medicine.boost": (boosted, worn_off),
    "medicine.kit": (escaping, after_escape),
    "death.cost": (dying, bereft),
}
