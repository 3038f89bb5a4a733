"""What spelling needs of words alone: lists, frequencies, sounds and slips."""
