"""What a game is: decisions, events, refusals, chance and saves. Knows no game."""
