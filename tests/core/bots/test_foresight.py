import pytest

from raiders_core import BadInput, bots, scrap, wasteland

GAMES = [lambda: wasteland.new_game(["hyenas", "patrol"], seed=2), lambda: scrap.new_game(2, seed=2)]


@pytest.mark.parametrize("new_game", GAMES)
def test_an_imagined_game_agrees_with_the_view_and_guesses_the_rest(new_game):
    game = new_game()
    view = game.view(game.to_move)
    one, again, other = (bots.imagine(view, seed=seed) for seed in (1, 1, 2))
    assert one.view(view.seat) == view == other.view(view.seat)
    assert one.position() == again.position() != other.position()
    one.play(view.moves[0])
    assert game.view(view.seat) == view


def test_the_expected_lead_grows_with_loot_and_is_the_rivals_loss():
    game = GAMES[0]()
    position = game.position()
    position["players"][0]["loot"] += 5
    assert wasteland.from_position(position).expected_lead(0) == pytest.approx(game.expected_lead(0) + 5)
    assert game.expected_lead(1) == pytest.approx(-game.expected_lead(0))


def test_bad_arguments_are_named():
    game = GAMES[0]()
    for call, cause in (
        (lambda: bots.imagine(game), "a seat's view"),
        (lambda: bots.imagine(game.view(None)), "a seat's view"),
        (lambda: bots.imagine(game.view(0), seed="a"), "seed"),
        (lambda: game.expected_lead(2), "no seat 2"),
    ):
        with pytest.raises(BadInput, match=cause):
            call()
