"""The lexicon, the word lattice, the chart and the grammar of English."""
