overrules:
  castling_both_ways: there is no castling
  no_castling_through_attack: there is no castling
  no_castling_out_of_check: there is no castling
  captured_rook_loses_right: there is no castling
