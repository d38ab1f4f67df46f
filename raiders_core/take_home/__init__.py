"""What travels between devices, and between a class and home. See docs/play/take-home.md."""
