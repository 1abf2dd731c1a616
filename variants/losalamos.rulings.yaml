rulings:
  - id: no_double_step
    question: May a pawn step two squares?
    answer: No.
    standing: stated
    rules: [pawn_move]
    expect:
      legal: a2a3
      illegal: a2a4

  - id: no_bishop_by_promotion
    question: What may a pawn become?
    answer: A queen, a rook or a knight.
    standing: stated
    rules: [promotion]
    position: 5k/P5/6/6/1r4/K5 w - - 0 1
    expect:
      moves: a1b2 a5a6n a5a6q a5a6r

figures:
  - { depth: 4, nodes: 14332, source: Fairy-Stockfish }
