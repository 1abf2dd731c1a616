overrules:
  chess: its positions rest on the modern queen, or have a bare king

rulings:
  - id: alfil_leaps
    question: Does the alfil need a clear path?
    answer: No. It leaps.
    standing: stated
    rules: [bishop_move]
    expect:
      legal: c1a3 c1e3

  - id: bare_king_loses
    question: Black is bared, and White has two pieces besides the king. Is it over?
    answer: Yes. White has won.
    standing: stated
    rules: [bare_king]
    position: k7/8/8/8/8/8/p7/RN5K w - - 0 1
    play: Rxa2
    expect:
      result: 1-0
      moves: []

  - id: baring_back_draws
    question: What if the bared king can take White's last piece at once?
    answer: It may, and that is a draw.
    standing: stated
    rules: [bare_king]
    position: 8/8/8/8/8/1k6/p7/R6K w - - 0 1
    play: Rxa2 Kxa2
    expect:
      result: 1/2-1/2

  - id: stalemate_loses
    question: Is stalemate a draw?
    answer: No. The player who cannot move has lost.
    standing: stated
    rules: [checkmate]
    position: k7/p1K5/P7/8/8/8/8/8 b - - 0 1
    expect:
      result: 1-0

figures:
  - { depth: 4, nodes: 68122, source: Fairy-Stockfish }
