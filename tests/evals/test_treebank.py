"""Measuring the parser against a treebank, and estimating its counts from one."""

from groundo.evals.grammar_counts import count_text, count_treebank, free_texts
from groundo.evals.treebank import measure, read_treebank
from groundo.grammar.grammar import english


def conllu(*sentences):
    return "\n\n".join(
        "# a comment\n"
        + "\n".join(
            "{}\t{}\t_\t_\t{}\t_\t{}\t{}\t_\t_".format(number, *word.split("/"))
            for number, word in enumerate(sentence.split(), 1)
        )
        for sentence in sentences
    )


RIGHT = "She/PRP/2/nsubj sold/VBD/0/root pears/NNS/2/obj ././2/punct"
COPULA = "He/PRP/3/nsubj is/VBZ/3/cop tall/JJ/0/root"
WRONG = "She/PRP/2/obj sings/NNS/0/root"


def test_the_copula_heads_its_clause():
    (tokens,) = read_treebank(conllu(COPULA))
    assert [token[2:] for token in tokens] == [(1, "nsubj"), (-1, "root"), (1, "pred")]


def test_measure_counts_hits_and_misses():
    tally = measure(read_treebank(conllu(RIGHT, COPULA, WRONG)))
    assert (tally["classes"], tally["words"]) == (7, 8)
    assert (tally["found"], tally["arguments"]) == (3, 4)


def test_the_treebank_decides_what_is_counted():
    start = "She/PRP/2/nsubj gave/VBD/0/root "
    double = start + "her/PRP/2/iobj pears/NNS/2/obj"
    single = start + "her/PRP$/4/nmod:poss pears/NNS/2/obj"
    for sentence, frame in ((double, "double"), (single, "object")):
        tally = count_treebank(english(), read_treebank(conllu(sentence)))
        assert [key[2] for key in tally if key[0] == "frame"] == [frame]


def test_text_counts_a_template_once_and_no_slips():
    tally = count_text(english(), ["Al sold 5 pears. Bo sold 9 pears.", "She sell 3 figs."])
    assert tally["production", "vp", "counted-object"] == 1


def test_rows_for_non_commercial_use_are_not_counted(tmp_path):
    path = tmp_path / "rows.jsonl"
    ids = ["asdiv-0001", "nluds-0002", "svamp-3"]
    path.write_text("".join(f'{{"id": "{id}", "text": "{id}"}}\n' for id in ids))
    assert list(free_texts(path)) == ["svamp-3"]
