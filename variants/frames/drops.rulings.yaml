overrules:
  lone_knight_cannot_win: a captured piece can come back
