overrules:
  lone_knight_cannot_win: the king can still walk to the centre
  checkmate_wins: the queen may not cross the fifth rank
  promotion_is_a_choice: a pawn becomes a queen or a camel
