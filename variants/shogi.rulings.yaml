rulings:
  - id: promotion_is_a_choice
    question: Must a bishop promote that enters the enemy camp?
    answer: No. With a plus it does, and without one it does not.
    standing: stated
    rules: [promotion]
    play: c3c4 g7g6
    expect:
      legal: b2h8+ b2h8
      illegal: b2f6+

  - id: promotion_on_the_way_out
    question: May a piece promote as it leaves the camp?
    answer: Yes.
    standing: stated
    rules: [promotion]
    position: 4k4/9/S8/9/9/9/9/9/4K4[] w - - 0 1
    play: a7b6+
    expect:
      position: 4k4/9/9/1+S7/9/9/9/9/4K4[] b - - 0 1

  - id: promotion_is_forced
    question: May a pawn reach the last rank unpromoted, or a knight the last but one?
    answer: No.
    standing: stated
    rules: [dead_pieces]
    position: 4k4/P8/9/7N1/9/9/9/9/4K4[] w - - 0 1
    expect:
      legal: a8a9+ h6i8+
      illegal: { a8a9: dead_pieces, h6i8: dead_pieces }

  - id: captives_are_unpromoted
    question: What goes to the pocket when a horse is captured?
    answer: A bishop.
    standing: stated
    rules: [dropping]
    play: 7g7f 3c3d 8h2b+ 3a2b
    expect:
      position: lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5

  - id: no_dead_drop
    question: Where may a knight not be dropped?
    answer: On the last two ranks.
    standing: stated
    rules: [dead_pieces]
    position: 4k4/9/9/9/9/9/9/9/4K4[N] w - - 0 1
    expect:
      legal: N@a7
      illegal: { N@a8: dead_pieces }

  - id: second_pawn
    question: May a pawn be dropped on a file that has one already?
    answer: Only if that one is promoted.
    standing: stated
    rules: [two_pawns]
    position: 4k4/9/9/9/P+P7/9/9/9/4K4[P] w - - 0 1
    expect:
      legal: P@b2
      illegal: { P@a2: two_pawns }

  - id: mate_by_a_dropped_pawn
    question: May a dropped piece give mate?
    answer: Any but a pawn.
    standing: stated
    rules: [pawn_drop_mate]
    position: kn7/9/1G7/9/9/9/9/9/4K4[LP] w - - 0 1
    expect:
      legal: L@a8
      illegal: { P@a8: pawn_drop_mate }

  - id: mate_by_a_pushed_pawn
    question: May a pawn on the board give mate?
    answer: Yes.
    standing: stated
    rules: [pawn_drop_mate, checkmate]
    position: kn7/9/PG7/9/9/9/9/9/4K4[] w - - 0 1
    play: a7a8
    expect:
      result: 1-0

  - id: check_by_a_dropped_pawn
    question: May a dropped pawn give check that can be answered?
    answer: Yes.
    standing: stated
    rules: [pawn_drop_mate]
    position: k8/9/1G7/9/9/9/9/9/4K4[P] w - - 0 1
    play: P@a8
    expect:
      moves: a9b9

  - id: perpetual_check_loses
    question: Sente checks with every move, and the position stands for the fourth time. Who wins?
    answer: Gote.
    standing: stated
    rules: [repetition]
    position: k8/9/9/9/1R7/9/9/9/4K4[] w - - 0 1
    play: Ra5 Kb9 Rb5 Ka9 Ra5 Kb9 Rb5 Ka9 Ra5 Kb9 Rb5 Ka9
    expect:
      result: 0-1

  - id: third_time_is_nothing
    question: Does the third time end the game?
    answer: No.
    standing: stated
    rules: [repetition]
    position: k8/9/9/9/1R7/9/9/9/4K4[] w - - 0 1
    play: Ra5 Kb9 Rb5 Ka9 Ra5 Kb9 Rb5 Ka9
    expect:
      result: "*"

figures:
  - { depth: 3, nodes: 25470, source: Fairy-Stockfish }
