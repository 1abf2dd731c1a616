overrules:
  checkmate_wins: the queen can leap in between
  stalemate_draws: the queen's leap makes it mate
