rulings:
  - id: first_moves
    question: What can White play first?
    answer: A step with any pawn, or the knight.
    standing: stated
    rules: [pawn_move, knight_move]
    expect:
      moves: a2a3 b1a3 b1c3 b2b3 c2c3 d2d3 e2e3

  - id: promotion_on_the_fifth
    question: Where does a pawn promote?
    answer: On the fifth rank.
    standing: stated
    rules: [promotion]
    position: 4k/P4/5/5/K4 w - - 0 1
    play: a5=R
    expect:
      in_check: [black]

figures:
  - { depth: 4, nodes: 4775, source: Fairy-Stockfish }
