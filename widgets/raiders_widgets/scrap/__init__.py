"""Drawing and clicking for Scrap."""
