rulings:
  - id: both_parents_apply
    question: May a king step onto a square of the hill that a queen's leap attacks?
    position: k7/8/5q2/8/8/3K4/8/8 w - - 0 1
    expect:
      illegal: { Ke4: king_safety }

  - id: chess_counts_once
    question: Has each piece its moves once, though chess is inherited twice?
    expect:
      moves:
        a2a3 a2a4 b2b3 b2b4 c2c3 c2c4 d2d3 d2d4 e2e3 e2e4 f2f3 f2f4 g2g3 g2g4 h2h3 h2h4
        b1a3 b1c3 g1f3 g1h3 d1c3 d1e3
