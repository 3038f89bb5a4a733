"""Score the solver or the corrector on labelled data. `groundo eval` is the front door."""
