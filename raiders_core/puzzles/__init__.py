"""Puzzles mined from play. docs/develop/mining.md describes how."""
