"""The homework page, and the map's way of moving progress to another device."""
