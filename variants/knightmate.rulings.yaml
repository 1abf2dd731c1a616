overrules:
  chess: its positions rest on how the king moves

rulings:
  - id: king_leaps
    question: How does the king move?
    answer: As a knight.
    standing: stated
    rules: [king_move]
    expect:
      legal: e1d3 e1f3
      illegal: b1c3

  - id: king_still_castles
    question: May it castle?
    answer: Yes, as in chess.
    standing: stated
    rules: [castling]
    position: 4k3/8/8/8/8/8/8/4K2R w K - 0 1
    play: O-O
    expect:
      position: 4k3/8/8/8/8/8/8/5RK1 b - - 1 1

figures:
  - { depth: 4, nodes: 139774, source: Fairy-Stockfish }
