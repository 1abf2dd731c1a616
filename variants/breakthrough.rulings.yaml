rulings:
  - id: no_capture_straight_ahead
    question: May a pawn capture the one in front of it?
    answer: No, only diagonally.
    standing: stated
    rules: [pawn_move]
    position: 8/8/8/3pp3/3P4/8/8/8 w - - 0 1
    expect:
      moves: d4c5 d4e5

  - id: far_rank_wins
    question: What happens on the far rank?
    answer: The game is won.
    standing: stated
    rules: [breaking_through]
    position: 8/P6p/8/8/8/8/8/8 w - - 0 1
    play: a7b8
    expect:
      result: 1-0
      moves: []

figures:
  - { depth: 4, nodes: 256036, source: Fairy-Stockfish }
