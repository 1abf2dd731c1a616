overrules:
  checkmate_wins: there is no double step
  promotion_is_a_choice: a pawn may become a grasshopper too
  en_passant: there is no double step
  en_passant_lapses: there is no double step
  en_passant_may_not_uncover: there is no double step
  idle_en_passant_square: there is no double step
  live_en_passant_square: there is no double step

rulings:
  - id: grasshopper_needs_a_hurdle
    question: Where can a grasshopper go?
    answer: Only just behind the first piece on a line.
    standing: stated
    rules: [grasshopper_move]
    position: k7/8/8/3p4/8/8/8/3G3K w - - 0 1
    expect:
      moves: d1d6 h1g1 h1g2 h1h2

  - id: hurdle_gives_check
    question: May a player put a piece where an enemy grasshopper can hop over it onto their king?
    answer: No.
    standing: stated
    rules: [king_safety]
    position: k2g4/8/8/8/8/8/7R/3K4 w - - 0 1
    expect:
      illegal: { h2d2: king_safety }
      legal: h2e2

figures:
  - { depth: 4, nodes: 635298, source: Fairy-Stockfish }
