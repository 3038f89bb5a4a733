"""From clauses to Python source."""
