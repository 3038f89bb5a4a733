"""The gate on the problems that ship with groundo."""


def test_no_answer_is_wrong(cli):
    status, out, err = cli("eval", "--max-wrong", 0, "--min-correct", "85%")
    assert (status, err) == (0, ""), out
