"""What everyday English words mean for counting: verb classes, units and kinds of things."""
