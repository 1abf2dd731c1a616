overrules:
  chess: its positions have pawns or check

rulings:
  - id: no_check_may_be_given
    question: May a player give check?
    answer: No.
    standing: stated
    rules: [no_check_left]
    position: 8/8/8/8/8/8/k7/6RK w - - 0 1
    expect:
      illegal: { g1g2: no_check_left }

  - id: first_king_home_wins
    question: White's king arrives, and Black's is far off. Has White won?
    answer: Yes.
    standing: stated
    rules: [race]
    position: 8/7K/8/8/8/8/k7/8 w - - 0 1
    play: Kh8
    expect:
      result: 1-0
      moves: []

  - id: black_may_follow
    question: And if Black's king can follow at once?
    answer: Then it may, and that is a draw.
    standing: stated
    rules: [race]
    position: 8/k6K/8/8/8/8/8/8 w - - 0 1
    play: Kh8 Ka8
    expect:
      result: 1/2-1/2
      moves: []

  - id: black_must_follow
    question: What if Black then plays something else?
    answer: White has won.
    standing: stated
    rules: [race]
    position: 8/k6K/8/8/8/8/8/8 w - - 0 1
    play: Kh8 Kb7
    expect:
      result: 1-0

  - id: both_home_black_to_move
    question: May it be Black's turn with both kings home?
    answer: No.
    standing: inferred
    rules: [race_is_over]
    position: k6K/8/8/8/8/8/8/8 b - - 0 1
    expect:
      refused_by: race_is_over

figures:
  - { depth: 4, nodes: 296242, source: python-chess }
