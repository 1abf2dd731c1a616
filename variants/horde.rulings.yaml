overrules:
  chess: its positions have a white king

rulings:
  - id: first_rank_double_step
    question: May a pawn step two squares from the first rank?
    answer: Yes.
    standing: stated
    rules: [first_rank_double_step]
    position: 4k3/8/8/8/8/1p6/8/P7 w - - 0 1
    expect:
      moves: a1a2 a1a3

  - id: no_en_passant_on_it
    question: Can it then be captured en passant?
    answer: No.
    standing: stated
    rules: [first_rank_double_step]
    position: 4k3/8/8/8/8/1p6/8/P7 w - - 0 1
    play: a3
    expect:
      illegal: b3a2

  - id: last_pawn_falls
    question: Black captures White's last piece. Is that stalemate?
    answer: No. Black has won.
    standing: stated
    rules: [horde_is_gone]
    position: 8/8/8/8/8/8/1k6/P7 b - - 0 1
    play: Kxa1
    expect:
      result: 0-1

figures:
  - { depth: 4, nodes: 23310, source: python-chess }
