rulings:
  - id: castling_is_three_squares
    question: Where do king and rook stand after castling short?
    answer: On i1 and h1.
    standing: stated
    rules: [castling]
    position: 5k4/10/10/10/10/10/10/R4K3R w KQ - 0 1
    play: O-O
    expect:
      position: 5k4/10/10/10/10/10/10/R6RK1 b - - 1 1

  - id: both_crossed_squares_count
    question: May the king castle if only the second square that it crosses is attacked?
    answer: No.
    standing: stated
    rules: [castling]
    position: 5k1r2/10/10/10/10/10/10/R4K3R w KQ - 0 1
    expect:
      legal: f1c1
      illegal: f1i1

  - id: promotion_to_new_pieces
    question: May a pawn become an archbishop or a chancellor?
    answer: Yes.
    standing: stated
    rules: [promotion]
    position: 10/P9/10/9k/10/10/10/K9 w - - 0 1
    expect:
      legal: a7a8a a7a8c

figures:
  - { depth: 4, nodes: 805128, source: Fairy-Stockfish }
