overrules:
  men_do_not_jump_backward: Men jump backward too.
  crowning_ends_the_move: A man that is crowned in a chain jumps on as a king.
  paths_are_different_moves: Men jump backward, so that chain goes on round the ring.
  king_may_jump_in_a_ring: The two ways round a ring are one move.

rulings:
  - id: men_jump_backward
    question: May a man capture backward?
    answer: Yes, and must.
    standing: stated
    rules: [checker_jump]
    position: "white: Cd4; black: Cc3 Ch8; white to move"
    expect:
      moves: d4xb2

  - id: free_choice
    question: Must a player take the longest chain?
    answer: No.
    standing: stated
    rules: [jump_chain]
    position: "white: Ca1 Ch2; black: Cb2 Cd4 Cg3; white to move"
    expect:
      moves: a1xc3xe5 h2xf4

  - id: crowned_in_mid_chain
    question: A man reaches the far rank by a jump. Does it go on?
    answer: Yes, at once and as a king.
    standing: stated
    rules: [crowning]
    position: "white: Cb6; black: Cc7 Cg5 Ca7; white to move"
    play: b6xd8xh4
    expect:
      position: "white: Dh4; black: Ca7; black to move"

  - id: crowned_with_nothing_to_take
    question: What if it can take nothing from there?
    answer: It is crowned, and the move ends.
    standing: stated
    rules: [crowning]
    position: "white: Cb6; black: Cc7 Ca7; white to move"
    play: b6xd8
    expect:
      position: "white: Dd8; black: Ca7; black to move"

  - id: land_where_you_can_go_on
    question: May a king land where its chain would end, if it can go on from another square?
    answer: No.
    standing: stated
    rules: [jump_chain]
    position: "white: Da1; black: Cc3 Cf4; white to move"
    expect:
      moves: a1xe5xg3 a1xe5xh2

  - id: any_square_at_the_end
    question: Where may a king land after its last capture?
    answer: On any free square behind the captive.
    standing: stated
    rules: [checker_jump]
    position: "white: Da1; black: Cf6 Ca7; white to move"
    expect:
      moves: a1xg7 a1xh8

  - id: captives_still_block
    question: May a king turn back over the checker that it has just jumped?
    answer: No. Captives stay until the chain ends.
    standing: stated
    rules: [checker_jump]
    position: "white: Dd4; black: Cb2 Cf6; white to move"
    expect:
      moves: d4xa1 d4xg7 d4xh8
