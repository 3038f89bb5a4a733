"""From trees to claims, equations, a decision and a proof."""
