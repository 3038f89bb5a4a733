"""Notebook display for anything that has a view."""

from abc import ABC, abstractmethod

from groundo.display.page import to_html
from groundo.display.views import View


class Viewable(ABC):
    """Define `view`, and notebooks draw the object as HTML."""

    __slots__ = ()

    @abstractmethod
    def view(self) -> View:
        """Describe this object for a person."""

    def _repr_html_(self) -> str:
        return to_html(self.view())
