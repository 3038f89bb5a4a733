"""Have a language model propose a story, check it, and hand the faults back until it holds.

`model` is any function from a prompt to text. Run this file to see the loop with a scripted one.
"""

import re
from collections.abc import Callable

from groundo import check
from groundo.solver import Check, guide


def propose_and_check(problem: str, model: Callable[[str], str], tries: int = 3) -> Check:
    """The first story that the kernel accepts, or else the last that it rejected."""
    prompt = f"{guide()}\nWrite the story for this problem, and nothing else.\n\n{problem}\n"
    while True:
        reply = model(prompt)
        fenced = re.search(r"```\w*\n(.*?)```", reply, re.DOTALL)
        story = fenced[1] if fenced else reply
        result, tries = check(problem, story), tries - 1
        if result or tries <= 0:
            return result
        faults = "".join(
            f"- {fault.form or fault.name}: {fault.message}\n" for fault in result.faults
        )
        prompt += f"\nYou wrote:\n{story}\nIt has these faults:\n{faults}Write it again, mended.\n"


if __name__ == "__main__":
    amounts = '(given had plum "14 plums") (given ate plum "5") (ask left plum "How many")'
    replies = iter(f"{amounts} (change left had ({way} ate))" for way in ("gain", "loss"))
    problem = "Ines has 14 plums. She eats 5. How many plums does she have left?"
    print(propose_and_check(problem, lambda prompt: next(replies)).answer_text)
