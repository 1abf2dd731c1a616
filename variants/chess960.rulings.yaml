rulings:
  - id: king_takes_rook
    question: How is castling written?
    answer: As the king taking its own rook, or as O-O.
    standing: stated
    rules: [castling]
    position: 4k3/8/8/8/8/8/8/R3K2R w HA - 0 1
    play: e1h1
    expect:
      position: 4k3/8/8/8/8/8/8/R4RK1 b - - 1 1

  - id: king_stays_put
    question: May a king castle that already stands on g1?
    answer: Yes. Only the rook moves.
    standing: stated
    rules: [castling, castling_rights]
    position: 4k3/8/8/8/8/8/8/R5KR w HA - 0 1
    play: O-O
    expect:
      position: 4k3/8/8/8/8/8/8/R4RK1 b - - 1 1

  - id: king_and_rook_swap
    question: What if each stands on the other's goal?
    answer: They change places.
    standing: stated
    rules: [castling]
    position: 4k3/8/8/8/8/8/8/5KR1 w G - 0 1
    play: f1g1
    expect:
      position: 4k3/8/8/8/8/8/8/5RK1 b - - 1 1

  - id: step_or_castle
    question: The king on f1 could step to g1, or castle to it. Are those two moves?
    answer: Yes. Castling names the rook's square.
    standing: stated
    rules: [castling, king_move]
    position: 4k3/8/8/8/8/8/8/5K1R w H - 0 1
    play: f1g1
    expect:
      position: 4k3/8/8/8/8/8/8/6KR b - - 1 1

  - id: goal_is_taken
    question: May the king castle when nothing is between it and the rook, but the rook's goal is taken?
    answer: No.
    standing: stated
    rules: [castling]
    position: 4k3/8/8/8/8/8/8/RK1N4 w A - 0 1
    expect:
      illegal: { b1a1: castling, O-O-O: castling }

  - id: rook_was_a_shield
    question: May the king castle with a rook that shields its goal from an enemy rook?
    answer: No. It would stand in check.
    standing: stated
    rules: [king_safety]
    position: 4k3/8/8/8/8/8/8/rR2K3 w B - 0 1
    expect:
      illegal: { e1b1: king_safety }

  - id: long_way_under_fire
    question: The king on b1 would cross five squares. May one of them be attacked?
    answer: No.
    standing: stated
    rules: [castling]
    position: 3rk3/8/8/8/8/8/8/1K5R w H - 0 1
    expect:
      illegal: { b1h1: castling }

  - id: outermost_rook
    question: Which rook does a position mean by K, with two on that side?
    answer: The outer one.
    standing: stated
    rules: [castling_rights]
    position: k7/8/8/8/8/8/8/1K2R1RN w K - 0 1
    expect:
      position: k7/8/8/8/8/8/8/1K2R1RN w G - 0 1

figures:
  - { position: "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", depth: 3, nodes: 12189, source: python-chess }
  - { depth: 4, nodes: 197281, source: python-chess }
