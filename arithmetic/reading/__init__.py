"""The number reader: tokens, digits, phrases, and the context that qualifies them."""
