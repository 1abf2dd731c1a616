rulings:
  - id: last_queen_loses
    question: Does losing the only queen lose the game?
    answer: Yes.
    standing: stated
    rules: [extinction]
    play: e4 e5 Qh5 g6 a3 gxh5
    expect:
      result: 0-1
      moves: []

  - id: king_may_stand_attacked
    question: Must an attack on the king be answered?
    answer: No, though losing the last king loses.
    standing: stated
    rules: [check]
    play: e4 f5 Qh5
    expect:
      in_check: []
      legal: a7a6

  - id: last_pawn_cannot_promote_safely
    question: What if the last pawn promotes?
    answer: Its owner has no pawn, and has lost.
    standing: stated
    rules: [extinction, promotion]
    position: rnbqk3/p6P/8/8/8/8/8/RNBQK3 w - - 0 1
    play: h8=K
    expect:
      result: 0-1

figures:
  - { depth: 4, nodes: 197742, source: Fairy-Stockfish }
