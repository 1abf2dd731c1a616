rulings:
  - id: mate_waits_for_a_drop
    question: White is mated on the back rank of A, with an empty pocket. Has White lost?
    answer: No. A drop could help, so White waits while B plays.
    standing: house
    rules: [waiting]
    position:
      k7/8/8/8/8/8/6PP/4r2K+8/8/8/c7/7C/8/3C4/8[] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    expect:
      in_check: A:white
      result: "*"
      moves: B:a1-b2 B:a1a2 B:a1b1 B:a1b2

  - id: bait_escapes_mate
    question: The same mate, with two checkers in the pocket. How does White escape?
    answer: By dropping bait on b4, which Black must jump.
    standing: stated
    rules: [checker_drops, owed_jump]
    position:
      k7/8/8/8/8/8/6PP/4r2K+8/8/8/c7/7C/8/3C4/8[CC] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    expect:
      in_check: A:white
      result: "*"
      moves: A:C@b4 B:a1-b2 B:a1a2 B:a1b1 B:a1b2

  - id: bait_must_be_taken
    question: What may Black play after the bait?
    answer: Only the chain to e1.
    standing: house
    rules: [forced_jump]
    position:
      k7/8/8/8/8/8/6PP/4r2K+8/8/8/c7/7C/8/3C4/8[CC] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: A:C@b4
    expect:
      in_check: []
      result: "*"
      moves: A:a5xc3xe1 B:a1-b2 B:a1a2 B:a1b1 B:a1b2

  - id: second_bait
    question: The man now lies crowned under the checking rook. What can White do?
    answer: Drop more bait, on either side of it.
    standing: house
    rules: [checker_drops, check]
    position:
      k7/8/8/8/8/8/6PP/4r2K+8/8/8/c7/7C/8/3C4/8[CC] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: A:C@b4 A:a5xc3xe1
    expect:
      in_check: A:white
      result: "*"
      moves:
        A:C@d2 A:C@f2 B:C@a2 B:C@a3 B:C@a4 B:C@a5 B:C@a6 B:C@a7 B:C@b1 B:C@b2 B:C@b3 B:C@b4 B:C@b5
        B:C@b6 B:C@b7 B:C@c1 B:C@c2 B:C@c3 B:C@c4 B:C@c5 B:C@c6 B:C@c7 B:C@d1 B:C@d2 B:C@d3 B:C@d4
        B:C@d5 B:C@d6 B:C@d7 B:C@e1 B:C@e2 B:C@e3 B:C@e4 B:C@e5 B:C@e6 B:C@e7 B:C@f1 B:C@f2 B:C@f3
        B:C@f4 B:C@f5 B:C@f6 B:C@f7 B:C@g1 B:C@g2 B:C@g3 B:C@g4 B:C@g5 B:C@g6 B:C@g7 B:C@h1 B:C@h2
        B:C@h3 B:C@h4 B:C@h5 B:C@h6 B:C@h7 B:a1-b2 B:a1a2 B:a1b1 B:a1b2

  - id: mate_is_carried_away
    question: What comes of the second forced jump?
    answer: It carries the rook off the back rank, and the mate is gone.
    standing: stated
    rules: [carry, checker_drops]
    position:
      k7/8/8/8/8/8/6PP/4r2K+8/8/8/c7/7C/8/3C4/8[CC] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: A:C@b4 A:a5xc3xe1 A:C@d2 A:e1xc3
    expect:
      in_check: []
      result: "*"
      moves:
        A:g2g3 A:g2g4 A:h1g1 A:h2h3 A:h2h4 A:h4-g5 B:C@a2 B:C@a3 B:C@a4 B:C@a5 B:C@a6 B:C@a7 B:C@b1
        B:C@b2 B:C@b3 B:C@b4 B:C@b5 B:C@b6 B:C@b7 B:C@c1 B:C@c2 B:C@c3 B:C@c4 B:C@c5 B:C@c6 B:C@c7
        B:C@d1 B:C@d2 B:C@d3 B:C@d4 B:C@d5 B:C@d6 B:C@d7 B:C@e1 B:C@e2 B:C@e3 B:C@e4 B:C@e5 B:C@e6
        B:C@e7 B:C@f1 B:C@f2 B:C@f3 B:C@f4 B:C@f5 B:C@f6 B:C@f7 B:C@g1 B:C@g2 B:C@g3 B:C@g4 B:C@g5
        B:C@g6 B:C@g7 B:C@h1 B:C@h2 B:C@h3 B:C@h4 B:C@h5 B:C@h6 B:C@h7 B:a1-b2 B:a1a2 B:a1b1 B:a1b2

  - id: mate_past_help_loses
    question: Does a player wait if no drop could answer the mate?
    answer: No. That player's team has lost.
    standing: house
    rules: [waiting]
    position:
      k7/8/8/8/8/8/5nPP/6RK+8/8/8/8/8/8/3c4/C7[] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    expect:
      in_check: A:white
      result: "0-1"
      moves: []

  - id: both_boards_wait
    question: What if both boards wait?
    answer: The game is drawn.
    standing: house
    rules: [waiting]
    position:
      k7/8/8/8/8/8/6PP/4r2K+8/8/8/c7/7C/8/3C4/8[] w - - 0 1
      | k7/8/8/8/8/8/6PP/4r2K+8/8/8/c7/7C/8/3C4/8[] w - - 0 1
    expect:
      in_check: A:white B:white
      result: "1/2-1/2"
      moves: []

  - id: carried_promotion_is_a_pawn_again
    question: A pawn is promoted as a rider, then captured. What reaches the pocket?
    answer: A pawn.
    standing: inferred
    rules: [promotion_mark, passing_on]
    position:
      r7/2P4k/8/8/8/8/8/7K+8/2C5/7c/8/8/8/8/8[] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: A:c7-d8=Q A:a8d8
    expect:
      in_check: []
      result: "*"
      moves:
        A:d8-c7 A:d8-e7 A:h1g1 A:h1g2 A:h1h2 B:P@a2 B:P@a3 B:P@a4 B:P@a5 B:P@a6 B:P@a7 B:P@b2 B:P@b3
        B:P@b4 B:P@b5 B:P@b6 B:P@b7 B:P@c2 B:P@c3 B:P@c4 B:P@c5 B:P@c6 B:P@c7 B:P@d2 B:P@d3 B:P@d4
        B:P@d5 B:P@d6 B:P@d7 B:P@e2 B:P@e3 B:P@e4 B:P@e5 B:P@e6 B:P@e7 B:P@f2 B:P@f3 B:P@f4 B:P@f5
        B:P@f6 B:P@f7 B:P@g2 B:P@g3 B:P@g4 B:P@g5 B:P@g6 B:P@g7 B:P@h2 B:P@h3 B:P@h4 B:P@h5 B:P@h6
        B:P@h7 B:a1-b2 B:a1a2 B:a1b1 B:a1b2

  - id: promotion_is_a_pawn_again
    question: And after a promotion by its own move?
    answer: A pawn, too.
    standing: inferred
    rules: [promotion_mark, passing_on]
    position:
      r7/2P4k/8/8/8/8/8/7K+8/8/7c/8/8/8/8/C7[] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: A:c7c8q A:a8c8
    expect:
      in_check: []
      result: "*"
      moves:
        A:a1-b2 A:h1g1 A:h1g2 A:h1h2 B:P@a2 B:P@a3 B:P@a4 B:P@a5 B:P@a6 B:P@a7 B:P@b2 B:P@b3 B:P@b4
        B:P@b5 B:P@b6 B:P@b7 B:P@c2 B:P@c3 B:P@c4 B:P@c5 B:P@c6 B:P@c7 B:P@d2 B:P@d3 B:P@d4 B:P@d5
        B:P@d6 B:P@d7 B:P@e2 B:P@e3 B:P@e4 B:P@e5 B:P@e6 B:P@e7 B:P@f2 B:P@f3 B:P@f4 B:P@f5 B:P@f6
        B:P@f7 B:P@g2 B:P@g3 B:P@g4 B:P@g5 B:P@g6 B:P@g7 B:P@h2 B:P@h3 B:P@h4 B:P@h5 B:P@h6 B:P@h7
        B:a1-b2 B:a1a2 B:a1b1 B:a1b2

  - id: crowned_checker_is_a_man_again
    question: A crowned checker is captured. What reaches the pocket?
    answer: A man, in its own colour.
    standing: house
    rules: [checker_passing]
    position:
      k7/8/8/8/8/8/8/7K+7c/8/8/8/3d4/2C5/8/8[] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: A:c3xe5
    expect:
      position:
        k7/8/8/8/8/8/8/7K+7c/8/8/4C3/8/8/8/8[] b - - 0 1
        | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[c] w - - 0 1

  - id: where_checkers_are_dropped
    question: Where may a checker be dropped?
    answer: On either colour, and under a chessman, but not on its crowning rank.
    standing: house
    rules: [checker_drops]
    position:
      k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7[C] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    expect:
      legal: A:C@b1 A:C@c1 A:C@h1
      illegal: A:C@a1 A:C@b8

  - id: dropped_rook_cannot_castle
    question: Does a rook dropped on its home square bring the right to castle?
    answer: No. Nor does the drop reset the count of quiet plies.
    standing: house
    rules: [dropping, fifty_moves]
    position:
      k7/8/8/8/8/8/8/4K3+7c/8/8/8/8/8/8/C7[R] w - - 7 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: A:R@h1
    expect:
      position:
        k7/8/8/8/8/8/8/4K2R+7c/8/8/8/8/8/8/C7[] b - - 8 1
        | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1

  - id: jump_forbids_drops
    question: May a player who must jump drop a piece instead?
    answer: No.
    standing: house
    rules: [forced_jump]
    position:
      k7/8/8/8/8/8/8/7K+7c/8/8/8/3c4/2C5/8/8[N] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    expect:
      illegal: { "A:N@e4": forced_jump }

  - id: pocket_is_no_last_checker
    question: Does a checker in the pocket save a player who has none on the board?
    answer: No.
    standing: house
    rules: [last_checker]
    position:
      k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/8[C] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    expect:
      result: 0-1
      moves: []

  - id: mate_loses_at_once
    question: Does a mated player wait for a piece when `mate = loses`?
    answer: No.
    standing: house
    rules: [waiting]
    options: { mate: loses }
    position:
      k7/8/8/8/8/8/6PP/4r2K+8/8/8/c7/7C/8/3C4/8[] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    expect:
      result: 0-1

  - id: one_quiet_board_is_no_draw
    question: Board A has had a hundred quiet plies. Is that a draw?
    answer: Not until board B has too.
    standing: house
    rules: [fifty_moves]
    position:
      k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7[] w - - 100 60
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 99 60
    expect:
      result: "*"

  - id: two_quiet_boards_draw
    question: And once it has?
    answer: Then the game is drawn.
    standing: house
    rules: [fifty_moves]
    position:
      k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7[] w - - 100 60
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 99 60
    play: B:Kb1
    expect:
      result: 1/2-1/2

  - id: repetition_sees_both_boards
    question: Board A stands for the third time, but board B has changed. Is that a draw?
    answer: No.
    standing: house
    rules: [repetition]
    position:
      k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7[] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: A:Kg1 A:Kb8 A:Kh1 A:Ka8 B:Kb1 A:Kg1 A:Kb8 A:Kh1 A:Ka8
    expect:
      result: "*"

  - id: en_passant_outlasts_the_other_board
    question: Does a move on B end the chance to capture en passant on A?
    answer: No. Either board may move next.
    standing: house
    rules: [en_passant]
    position:
      k7/8/8/3pP3/8/8/8/7K+7c/8/8/8/8/8/8/C7[] w - d6 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    play: B:Kb1
    expect:
      legal: A:e5d6 B:h8g8

  - id: overlays_options_apply
    question: May a chain stop early when Overlay's `chain` is optional?
    answer: Yes.
    standing: house
    rules: [jump_chain]
    options: { chain: optional }
    position:
      k7/8/8/8/8/8/8/7K+7c/8/5c2/8/3c4/2C5/8/8[] w - - 0 1
      | 7k/8/8/8/8/8/8/K7+7c/8/8/8/8/8/8/C7[] w - - 0 1
    expect:
      legal: A:c3xe5

figures:
  - { depth: 3, nodes: 160528, source: a move generator written for this game alone }
