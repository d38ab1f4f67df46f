"""What travels between devices, and between a class and home."""
