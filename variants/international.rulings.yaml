rulings:
  - id: men_jump_backward
    question: May a man capture backward?
    answer: Yes, and must.
    standing: stated
    rules: [checker_jump]
    position: W:W28:B33,1
    expect:
      moves: 28x39

  - id: longest_capture_is_forced
    question: May a player choose the shorter chain?
    answer: No.
    standing: stated
    rules: [forced_jump]
    position: W:W38:B32,33,23
    expect:
      moves: 38x18
      illegal: { 38x27: forced_jump }

  - id: king_flies
    question: Where may a king land?
    answer: On any free square behind its captive.
    standing: stated
    rules: [checker_jump]
    position: W:WK46:B19,1
    expect:
      moves: 46x14 46x10 46x5

  - id: passing_the_far_rank
    question: Is a man crowned if its chain only passes the far rank?
    answer: No.
    standing: stated
    rules: [crowning]
    position: W:W12:B8,9,45
    play: 12x14
    expect:
      position: B:W14:B45

  - id: a_ring_is_one_move
    question: A man can go round a ring either way. Is that two moves?
    answer: No. It is written as the way that sorts first, and either may be typed.
    standing: house
    rules: [checker_jump]
    position: W:W43:B38,39,28,29
    expect:
      moves: f2xd4xf6xh4xf2
      legal: f2xh4xf6xd4xf2

figures:
  - { depth: 7, nodes: 1049442, source: World Draughts Forum }
