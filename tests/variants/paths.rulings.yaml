rulings:
  - id: edges_meet
    question: Where may a scout on the a-file go?
    position: 15s/16/16/16/16/16/16/16/16/16/16/16/16/16/16/S15 w
    expect:
      moves: a1-a2 a1-b2 a1-p2

  - id: cannon_needs_a_screen
    question: What does a cannon capture?
    position: s15/16/16/16/16/16/16/16/s15/16/16/16/s15/16/16/C15 w
    expect:
      moves: a1-a8

  - id: longest_sweep
    question: Must the longer of two sweeps be played?
    position: 16/16/16/16/16/16/16/16/16/16/4s11/16/4s11/16/15s/F15 w
    expect:
      moves: a1xo3

  - id: caution_comes_second
    question: Which moves remain when the rider is attacked and nothing can be captured?
    position: 16/16/16/16/16/16/16/16/16/16/16/16/16/16/16/Rs6S7 w
    expect:
      legal: a1-b3
      illegal: { i1-i2: caution }
