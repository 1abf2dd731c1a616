rulings:
  - id: the_first_exchange
    question: What becomes of a checker that is jumped?
    answer: It goes under its captor.
    standing: stated
    rules: [checker_jump]
    play: c3-d4 e5xc3
    expect:
      position: "c1c1c1c/1c1c1c1/c1c3c/7/C1{cC}1C1C/1C1C1C1/C1C1C1C w"

  - id: only_the_top_is_taken
    question: What is left of a column that is jumped?
    answer: All but its top checker, and it may change sides.
    standing: stated
    rules: [columns, checker_jump]
    position: "6c/7/7/7/7/1{cCC}5/C6 w"
    play: a1xc3
    expect:
      position: "6c/7/7/7/2{Cc}4/1{CC}5/7 b"

  - id: captives_keep_their_order
    question: In which order do the captives of a chain lie?
    answer: The last is at the bottom.
    standing: stated
    rules: [checker_jump]
    position: "c6/7/7/3d3/7/1c5/C6 w"
    play: a1xc3xe5
    expect:
      position: "c6/7/4{Ccd}2/7/7/7/7 b"

  - id: not_twice_running
    question: May an officer jump straight back over the same column?
    answer: No.
    standing: stated
    rules: [jump_chain]
    position: "c6/7/7/7/7/1{cc}5/D6 w"
    expect:
      moves: a1xc3

  - id: round_and_again
    question: May it jump that column again later in the chain?
    answer: Yes, and must.
    standing: inferred
    rules: [jump_chain]
    position: "6c/7/7/1c1c3/7/1c1{cc}3/2D4 w"
    expect:
      legal: c1xe3xc5xa3xc1xe3
      illegal: c1xe3xc5xa3xc1

  - id: promotion_ends_the_move
    question: Does a column go on when it reaches the far rank by a jump?
    answer: No. Its top checker becomes an officer, and the move ends.
    standing: stated
    rules: [crowning]
    position: "7/1c1c3/{CC}6/7/7/7/7 w"
    play: a5xc7
    expect:
      position: "2{DCc}4/3c3/7/7/7/7/7 b"

  - id: a_freed_officer
    question: Is an officer still one when it comes to the top again?
    answer: Yes.
    standing: stated
    rules: [columns]
    position: "7/7/4c2/3{CD}3/7/7/7 b"
    play: e5xc3
    expect:
      moves: d4xb2
