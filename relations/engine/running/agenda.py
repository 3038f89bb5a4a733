"""The work that a search has put off, and whose turn it is.

The agenda is a tree, and each node gives its children turns in rotation. So every task runs in the
end, and a part of the search that forks without end takes only its own share of the time.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from groundo.relations.engine.unification import Snapshot


class Task(NamedTuple):
    """Some ways to go on, and the bindings from which they start."""

    snapshot: Snapshot
    ways: Iterator[Any]


class Turns:
    """Tasks and other nodes. One that is a `source` of answers keeps its place while it lasts."""

    __slots__ = ("_answers", "_around", "gone", "parent", "queue", "source")

    def __init__(self, parent: Turns | None = None, *, source: bool = False) -> None:
        self.queue: deque[Task | Turns] = deque()
        self.parent: Turns = parent or self
        self.source, self.gone = source, False
        self._answers = 0
        self._around: Turns | None = None
        if parent:
            parent.queue.append(self)

    def add(self, task: Task) -> None:
        """Put a task here or, if this node has left the tree, in the nearest that has not."""
        node = self
        while node.gone:
            node = node.parent
        node.queue.append(task)

    def answer(self, task: Task) -> None:
        """Put what follows one of this source's answers beside it, however deep the answer lay.

        The first answer gets half of the source's turns, the next two most of the rest, and so on.
        """
        self._answers += 1
        if not self.gone and (self._around is not self.parent or self._answers.bit_count() == 1):
            self.parent.queue.remove(self)
            self.parent = self._around = Turns(self.parent)
            self.parent.queue.append(self)
        self.parent.add(task)

    def take(self) -> tuple[Task | None, Turns, int]:
        """The task whose turn it is, if any is left, with its node and the way there in steps."""
        node, steps = self, 0
        while (queue := node.queue) or node is not self:
            steps += 1
            if not queue:
                node.gone, node = True, node.parent
                node.queue.pop()
            elif not isinstance(child := queue.popleft(), Turns):
                return child, node, steps
            elif child.source or len(child.queue) != 1:
                queue.append(child)
                node = child
            else:
                only, child.gone = child.queue[0], True
                queue.appendleft(only)
                if isinstance(only, Turns):
                    only.parent = node
        return None, self, steps
