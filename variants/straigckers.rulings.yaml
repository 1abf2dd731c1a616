# Rulings on Straigckers. Those that are inferred or house are this project's readings
# (model-labelled), not the inventor's.

rulings:
  - id: no_move_loses
    question: Red has one piece, and it is shut in. What is the result?
    answer: Red has lost.
    standing: house
    rules: [no_move]
    position: C7/1c6/2c5/8/8/8/8/8 w
    expect:
      result: "0-1"
      moves: []

  - id: hop_stops_anywhere
    question: Must a piece go on hopping while it can, and does it matter whose pieces it hops?
    answer: No to both. Nor need it hop at all.
    standing: inferred
    rules: [hopping, stepping]
    position: 8/8/8/8/4c3/8/2C5/1C6 w
    expect:
      moves: b1-a2 b1-d3 b1-f5 c2-b3 c2-d1 c2-d3

  - id: hopped_piece_stays
    question: Is a piece that is hopped over captured?
    answer: No.
    standing: stated
    rules: [hopping]
    position: 8/8/8/8/8/8/2c5/1C6 w
    play: b1-d3
    expect:
      position: 8/8/8/8/8/3C4/2c5/8 b

  - id: two_paths_are_one_move
    question: A piece can hop round a ring either way. How many moves is that?
    answer: One for each square that it can end on, and it cannot end where it began.
    standing: house
    rules: [hopping]
    position: 8/8/8/8/2c1c3/8/2c1c3/3C4 w
    expect:
      moves: d1-b3 d1-d5 d1-f3

  - id: shortest_game
    question: Does a diagonal of two squares win?
    answer: Yes, by default, for the player who completes it.
    standing: house
    rules: [full_diagonal]
    play: b1-d3 a8-c6 d3-c4 d7-b1
    expect:
      result: "0-1"
      moves: []

  - id: short_line_does_not_count
    question: Does it win when a line needs three squares?
    answer: No.
    standing: house
    rules: [full_diagonal]
    options: { min_line: 3 }
    play: b1-d3 a8-c6 d3-c4 d7-b1
    expect:
      result: "*"

  - id: one_colour_is_no_line
    question: Does a diagonal filled by one player alone win?
    answer: No. It needs both colours.
    standing: stated
    rules: [full_diagonal]
    position: 2c5/8/8/8/8/8/C7/1C6 b
    expect:
      result: "*"

  - id: third_occurrence_draws
    question: Is the third occurrence of a position a draw?
    answer: Yes.
    standing: house
    rules: [repetition]
    play: a2-b3 b7-a6 b3-a2 a6-b7 a2-b3 b7-a6 b3-a2 a6-b7
    expect:
      result: "1/2-1/2"

  - id: dark_squares_are_unused
    question: May a piece stand on a dark square?
    answer: No.
    standing: inferred
    rules: [red_squares]
    position: 2c5/8/8/8/8/8/8/C7 w
    expect:
      refused_by: red_squares

  - id: the_array
    question: How is the game set up, and who begins?
    answer: Eight pieces a side on the red squares of the two back ranks. Red begins.
    standing: stated
    rules: [red_squares, stepping]
    expect:
      position: c1c1c1c1/1c1c1c1c/8/8/8/8/C1C1C1C1/1C1C1C1C w
      legal: a2-b3
      illegal: { b7-a6: turn }

  - id: pieces_step_backward
    question: May a piece step backward?
    answer: Yes, along any diagonal.
    standing: stated
    rules: [stepping]
    position: 2c5/8/8/8/4C3/8/8/8 w
    expect:
      moves: e4-d3 e4-d5 e4-f3 e4-f5

  - id: no_step_after_a_hop
    question: May a piece hop, and then step in the same move?
    answer: No.
    standing: inferred
    rules: [hopping]
    position: 8/8/8/8/8/8/2c5/1C6 w
    expect:
      legal: b1-d3
      illegal: b1-e4

  - id: completer_wins
    question: Red fills a diagonal that is mostly Black's. Who wins?
    answer: Red, who completed it.
    standing: stated
    rules: [full_diagonal]
    position: 8/8/8/8/c7/1c6/2c1C3/8 w
    play: e2-d1
    expect:
      result: 1-0

  - id: line_of_three_wins
    question: Does a diagonal of three squares win when a line needs three?
    answer: Yes.
    standing: house
    rules: [full_diagonal]
    options: { min_line: 3 }
    position: 2c5/8/c1C5/8/8/8/8/8 w
    play: c6-b7
    expect:
      result: 1-0

  - id: line_of_four_wins
    question: Does a diagonal of four squares win when a line needs four?
    answer: Yes.
    standing: house
    rules: [full_diagonal]
    options: { min_line: 4 }
    position: 8/8/8/8/c7/8/C1c5/3c4 w
    play: a2-b3
    expect:
      result: 1-0

  - id: line_of_five_wins
    question: Does a diagonal of five squares win when a line needs five?
    answer: Yes.
    standing: house
    rules: [full_diagonal]
    options: { min_line: 5 }
    position: 4c3/3c4/2c5/8/c1C5/8/8/8 w
    play: c4-b5
    expect:
      result: 1-0

  - id: line_of_six_wins
    question: Does a diagonal of six squares win when a line needs six?
    answer: Yes.
    standing: house
    rules: [full_diagonal]
    options: { min_line: 6 }
    position: 8/8/c7/8/C1c5/3c4/4c3/5c2 w
    play: a4-b5
    expect:
      result: 1-0

  - id: line_of_seven_wins
    question: Does a diagonal of seven squares win when a line needs seven?
    answer: Yes.
    standing: house
    rules: [full_diagonal]
    options: { min_line: 7 }
    position: 6c1/5c2/4c3/3c4/2c5/8/c1C5/8 w
    play: c2-b3
    expect:
      result: 1-0

  - id: line_of_eight_wins
    question: Does a diagonal of eight squares win when a line needs eight?
    answer: Yes.
    standing: house
    rules: [full_diagonal]
    options: { min_line: 8 }
    position: c7/8/C1c5/3c4/4c3/5c2/6c1/7c w
    play: a6-b7
    expect:
      result: 1-0

  - id: only_the_long_diagonal
    question: Does a diagonal of seven squares win when a line needs eight?
    answer: No. Only the one that joins opposite sides does.
    standing: house
    rules: [full_diagonal]
    options: { min_line: 8 }
    position: 6c1/5c2/4c3/3c4/2c5/8/c1C5/8 w
    play: c2-b3
    expect:
      result: "*"

figures:
  - depth: 6
    nodes: 10239090
    source: a move generator written for this game alone
