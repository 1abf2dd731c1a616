rulings:
  - id: men_step_three_ways
    question: Which way does a man step?
    answer: To any of the three neighbouring cells ahead, whatever their colour.
    standing: house
    rules: [checker_step]
    position: "white: Ka1 Cf5; black: Kl6 Cf11"
    expect:
      legal: f5-f6 f5-e5 f5-g5
      illegal: f5-g6 f5-f4

  - id: jumps_go_through_sides
    question: Which checkers can a man jump?
    answer: Its neighbours ahead. One that lies past a corner is out of reach.
    standing: house
    rules: [checker_jump, forced_jump]
    position: "white: Ka1 Cf5; black: Kl6 Cf6 Cg6"
    expect:
      moves: f5xf7

  - id: a_king_jumps_round_a_triangle
    question: Can a crowned checker end its chain where it began?
    answer: Yes. On hexagons three jumps are enough.
    standing: house
    rules: [checker_jump, jump_chain]
    position: "white: Ka1 Df5; black: Kl6 Cf6 Cg6 Cg5 Cf11"
    expect:
      legal: f5xf7xh5xf5

  - id: a_man_carries_a_bishop_to_another_colour
    question: Does a bishop keep to its colour?
    answer: Not if a checker carries it.
    standing: house
    rules: [carry]
    position: "white: Ka1 Bf5 Cf5; black: Kl6 Cf11"
    play: f5-f6 l6l5
    expect:
      legal: Bf6g7

  - id: crowned_at_the_end_of_any_file
    question: Where is a man crowned?
    answer: On the last cell of any file.
    standing: house
    rules: [crowning]
    position: "white: Ka1 Cb6; black: Kl6 Cf11"
    play: b6-a6 l6l5
    expect:
      legal: a6-a5

  - id: a_rider_promotes_on_a_short_file
    question: Does a pawn promote when a man carries it to the end of a file?
    answer: Yes.
    standing: house
    rules: [promotion, carry]
    position: "white: Ka1 Pb6 Cb6; black: Kl6 Cf11"
    expect:
      legal: b6-a6=Q b6-a6=N

  - id: a_pawn_rides_behind_its_line
    question: May a pawn be carried behind the cells on which the pawns began?
    answer: Yes. It steps two again once it is back on one of them.
    standing: house
    rules: [carry, double_step]
    position: "white: Ka1 Pf5 Df5; black: Kl6 Cf11"
    play: f5-f4 l6l5 Pf4f5 l5l6
    expect:
      legal: Pf5f7

  - id: stalemate_loses_on_hexagons
    question: Is stalemate scored as in Gliński's chess?
    answer: No. As in Overlay, a player with no legal move has lost.
    standing: house
    rules: [no_move]
    position: "white: Kf9 Cb1; black: Kf11 Cf1; black to move"
    expect:
      result: 1-0
