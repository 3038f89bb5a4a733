"""Running compiled code, and the machine."""
