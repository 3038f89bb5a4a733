"""The first tier: what is known of words alone, and the candidates for a doubtful one."""
