from groundo.relations.lexicon.derive import derive

DATA = """\
  1 A licence line.
01 03 n 01 entity 0 000 | anything
02 05 n 02 otter 0 Lutra 0 001 @ 01 n 0000 | an animal
03 27 n 01 otter 0 001 @ 01 n 0000 | its fur
04 06 n 01 table 0 001 @ 01 n 0000 | furniture
05 14 n 01 table 0 001 @ 01 n 0000 | rows and columns
06 14 n 01 table 1 001 @ 01 n 0000 | the people at one
07 05 n 01 zzyzxq 0 001 @ 01 n 0000 | a rare word
"""
INDEX = """\
entity n 1 0 1 0 01
lutra n 1 0 1 0 02
otter n 2 0 2 0 03 02
table n 3 0 3 2 04 05 06
zzyzxq n 1 0 1 0 07
"""
COUNTS = "table%1:06:00:: 1 27\ntable%1:14:00:: 2 3\n"


def test_rare_senses_rare_words_and_names_are_dropped(tmp_path):
    for name, text in {"data.noun": DATA, "index.noun": INDEX, "cntlist.rev": COUNTS}.items():
        (tmp_path / name).write_text(text)
    assert derive(tmp_path) == [
        "entity\tentity.1",
        "otter\totter.2\totter.1",
        "otter.1\tentity.1",
        "otter.2\tentity.1",
        "table\ttable.1\ttable.2",
        "table.1\tentity.1",
        "table.2\tentity.1",
    ]
