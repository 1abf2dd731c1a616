overrules:
  chess: its games have one move in a turn

rulings:
  - id: one_move_to_begin
    question: How many moves has White's first turn, and Black's?
    answer: One, and then two.
    standing: stated
    rules: [short_first_turn, two_moves]
    play: e4 e5
    expect:
      to_move: [black]

  - id: two_moves_to_begin
    question: And in the classic game?
    answer: White has two.
    standing: stated
    rules: [two_moves]
    options: { opening: classic }
    play: e4
    expect:
      to_move: [white]

  - id: check_ends_the_turn
    question: May a player who gives check with the first move make a second?
    answer: No.
    standing: stated
    rules: [two_moves]
    position: 4k3/8/8/8/8/8/8/R3K3 w - - 0 1
    play: Ra8
    expect:
      to_move: [black]
      in_check: [black]

  - id: no_way_through_check
    question: May the king step onto an attacked square, meaning to leave it with the second move?
    answer: No.
    standing: stated
    rules: [king_safety]
    position: 3rk3/8/8/8/8/8/8/4K3 w - - 0 1
    expect:
      illegal: { Kd1: king_safety }

  - id: passing_outlasts_the_turn
    question: May a pawn that made its double step as the first move be captured en passant?
    answer: Yes, with the first move of the reply.
    standing: stated
    rules: [en_passant]
    position: 4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1
    play: e4 Kf1
    expect:
      legal: dxe3

  - id: passing_is_not_second
    question: May that capture wait for the second move?
    answer: No.
    standing: stated
    rules: [en_passant]
    position: 4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1
    play: e4 Kf1 Kf8
    expect:
      illegal: d4e3

  - id: two_in_passing
    question: May two pawns be captured en passant in one turn?
    answer: Yes.
    standing: stated
    rules: [en_passant]
    position: 4k3/8/8/8/1p1p4/8/P3P3/7K w - - 0 1
    play: e4 a4 dxe3
    expect:
      legal: bxa3

  - id: pawn_went_on
    question: May a pawn be captured en passant that has gone on with the second move?
    answer: No.
    standing: stated
    rules: [en_passant]
    position: 4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1
    play: e4 e5
    expect:
      illegal: d4e3

  - id: no_second_move
    question: What if a player has a first move, but then no second?
    answer: It is stalemate.
    standing: stated
    rules: [checkmate, two_moves]
    position: k7/2Q5/8/7p/8/7P/8/K7 b - - 0 1
    play: h4
    expect:
      result: 1/2-1/2
