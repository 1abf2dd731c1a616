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

  - id: three_against_a_king
    question: A lone king has faced three pieces for sixteen moves each. Is it a draw?
    answer: Yes.
    standing: stated
    rules: [sixteen_moves]
    position: W:WK46,K47,K48:BK1:H31
    play: 48-43
    expect:
      result: 1/2-1/2

  - id: three_against_a_king_goes_on
    question: And a move sooner?
    answer: Not yet.
    standing: stated
    rules: [sixteen_moves]
    position: W:WK46,K47,K48:BK1:H30
    play: 48-43
    expect:
      result: "*"

  - id: four_against_a_king
    question: Does that count run against four pieces?
    answer: No.
    standing: stated
    rules: [sixteen_moves]
    position: W:WK46,K47,K48,K49:BK1:H31
    play: 48-43
    expect:
      result: "*"

  - id: two_against_a_king
    question: A lone king faces a king and a man. Does a move of the man begin the count of five moves anew?
    answer: No.
    standing: stated
    rules: [five_moves]
    position: W:WK47,48:BK1
    play: 48-43 1-7 43-38 7-2 38-32 2-8 32-27 8-3 47-41 3-9
    expect:
      result: 1/2-1/2

  - id: two_against_a_king_goes_on
    question: And a move sooner?
    answer: The game goes on.
    standing: stated
    rules: [five_moves]
    position: W:WK47,48:BK1
    play: 48-43 1-7 43-38 7-2 38-32 2-8 32-27 8-3 47-41
    expect:
      result: "*"

figures:
  - { depth: 7, nodes: 1049442, source: World Draughts Forum }
