format: 2
what_comes: later
