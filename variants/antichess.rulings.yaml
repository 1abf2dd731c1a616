rulings:
  - id: capture_is_forced
    question: May a player who can capture do something else?
    answer: No.
    standing: stated
    rules: [forced_capture]
    play: e3 b5
    expect:
      moves: f1b5
      illegal: { a2a3: forced_capture }

  - id: king_can_be_taken
    question: Can a king be captured, and does the game go on?
    answer: Yes to both.
    standing: stated
    rules: [check]
    position: k6r/8/8/8/8/8/8/R7 w - - 0 1
    play: Rxa8
    expect:
      moves: h8a8

  - id: blocked_player_wins
    question: White's only pawn is blocked. Who has won?
    answer: White.
    standing: stated
    rules: [checkmate]
    position: 8/8/8/p7/P7/8/8/8 w - - 0 1
    expect:
      result: 1-0

  - id: promotion_to_king
    question: May a pawn become a king?
    answer: Yes.
    standing: stated
    rules: [promotion]
    position: 8/P7/8/8/8/8/8/7k w - - 0 1
    expect:
      moves: a7a8b a7a8k a7a8n a7a8q a7a8r

  - id: bishops_that_never_meet
    question: Each side has one bishop, on different colours. Is that a draw?
    answer: Yes.
    standing: stated
    rules: [bishops_never_meet]
    position: b7/8/8/8/8/8/8/B7 w - - 0 1
    expect:
      result: 1/2-1/2

figures:
  - { depth: 4, nodes: 153299, source: python-chess }
