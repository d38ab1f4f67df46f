"""Scrap's synergy explorer, odds explorer and own cards."""
