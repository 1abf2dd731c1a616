overrules:
  lone_knight_cannot_win: a card can bring a captured piece back
