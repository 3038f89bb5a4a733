import pytest

from groundo.relations import built_in_firewall
from groundo.relations.lexicon import lexicon_program
from groundo.solver.kernel import Kernel


@pytest.fixture(scope="session")
def kernel():
    return Kernel(lexicon_program(), built_in_firewall())
