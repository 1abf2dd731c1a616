# Rulings on English draughts.

rulings:
  - id: jump_is_forced
    question: May a player step while a jump is possible?
    answer: No.
    standing: stated
    rules: [forced_jump]
    play: 11-15 22-18
    expect:
      moves: e5xc3
      illegal: { b6-a5: forced_jump }

  - id: paths_are_different_moves
    question: Two chains have the same ends. Are they one move?
    answer: No. They take different checkers.
    standing: stated
    rules: [checker_jump, jump_chain]
    position: B:W6,7,14,15:B2
    expect:
      moves: d8xb6xd4 d8xf6xd4

  - id: shorter_chain_may_be_chosen
    question: Must the longest chain be played?
    answer: No, but the chain that is begun must be finished.
    standing: stated
    rules: [jump_chain]
    position: 8/8/5c2/8/1c1c4/2C5/8/8 w
    expect:
      moves: c3xa5 c3xe5xg7

  - id: crowning_ends_the_move
    question: A man jumps to the far rank, and could jump back as a king. Does it?
    answer: No. Its move ends there.
    standing: stated
    rules: [crowning]
    position: B:W26,27:B22
    play: 22x31
    expect:
      position: W:W27:BK31

  - id: men_do_not_jump_backward
    question: May a man jump backward?
    answer: No. Only a king may.
    standing: stated
    rules: [checker_jump]
    position: 8/8/8/4C3/3c4/8/8/8 w
    expect:
      moves: e5-d6 e5-f6

  - id: king_may_jump_in_a_ring
    question: May a king end a chain on the square where it began?
    answer: Yes, and it may go round either way.
    standing: stated
    rules: [checker_jump]
    position: 1c6/8/8/8/3c1c2/8/3c1c2/4D3 w
    expect:
      moves: e1xc3xe5xg3xe1 e1xg3xe5xc3xe1

  - id: blocked_player_loses
    question: White has a man left, but it cannot move. What is the result?
    answer: White has lost.
    standing: stated
    rules: [no_move]
    position: 1c6/C7/8/8/8/8/8/8 w
    expect:
      result: "0-1"

  - id: third_occurrence_draws
    question: Is the third occurrence of a position a draw?
    answer: Yes.
    standing: stated
    rules: [repetition]
    position: 1d6/8/8/8/8/8/8/6D1 w
    play: g1-h2 b8-a7 h2-g1 a7-b8 g1-h2 b8-a7 h2-g1 a7-b8
    expect:
      result: "1/2-1/2"

  - id: light_squares_are_unused
    question: May a checker stand on a light square?
    answer: No.
    standing: stated
    rules: [dark_squares]
    position: 1c6/8/8/8/8/8/8/1C6 w
    expect:
      refused_by: dark_squares

  - id: forty_moves_draw
    question: Two kings have wandered for forty moves each. Is it a draw?
    answer: Yes.
    standing: stated
    rules: [forty_moves]
    position: B:WK32:BK1
    play: >-
      1-5 32-28 5-9 28-24 9-14 24-20 14-10 20-16 10-6 16-19 6-1 19-23 1-5 23-27 5-9 27-32 9-14 32-28 14-10
      28-24 10-6 24-20 6-1 20-16 1-5 16-19 5-9 19-23 9-14 23-27 14-10 27-32 10-6 32-28 6-1 28-24 1-5 24-20
      5-9 20-16 9-14 16-19 14-10 19-23 10-6 23-27 6-1 27-32 1-5 32-28 5-9 28-24 9-14 24-20 14-10 20-16
      10-6 16-19 6-1 19-23 1-5 23-27 5-9 27-32 9-14 32-28 14-10 28-24 10-6 24-20 6-1 20-16 1-5 16-19 5-9
      19-23 9-14 23-27 14-10 27-32
    expect:
      result: 1/2-1/2

  - id: a_man_on_its_crowning_row
    question: May a position have a man on its far rank?
    answer: No. It would be a king.
    standing: inferred
    rules: [no_uncrowned_man]
    position: W:W4:B12
    expect:
      refused_by: no_uncrowned_man

figures:
  - depth: 9
    nodes: 3963680
    source: talkchess.com
