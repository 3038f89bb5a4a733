"""groundo reads English with logic."""
