"""Games between people at their own devices. See docs/play/table.md."""
