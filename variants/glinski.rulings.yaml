rulings:
  - id: bishops_pass_between_pieces
    question: Do the two cells that a bishop passes between block it?
    answer: No. At the start the bishop on f2 slips out between the pawns.
    standing: stated
    rules: [bishop_move]
    expect:
      legal: f2e3 f2b6 f2k6
      illegal: f2e2

  - id: the_king_has_twelve_steps
    question: Where can a king go from the middle of the board?
    answer: To its six neighbours, and past its six corners.
    standing: stated
    rules: [king_move]
    position: "white: Kf6 Pb1; black: Kl6"
    expect:
      moves: b1b2 b1b3 f6f7 f6g6 f6g5 f6f5 f6e5 f6e6 f6g7 f6h5 f6g4 f6e4 f6d5 f6e7

  - id: pawns_capture_through_a_side
    question: Does a pawn capture as a bishop would?
    answer: No. It captures on the neighbouring cells to the left and right of the one ahead.
    standing: stated
    rules: [pawn_move]
    position: "white: Kg1 Pf5; black: Kg10 Ne5 Ng6"
    expect:
      legal: f5e5
      illegal: f5g6

  - id: double_step_from_another_start
    question: May a pawn that has captured onto another pawn's starting cell still step two?
    answer: Yes.
    standing: stated
    rules: [double_step]
    position: "white: Kg1 Pe4; black: Kg10 Nf5"
    play: e4f5 g10g9
    expect:
      legal: f5f7

  - id: no_double_step_from_the_enemy_line
    question: May a pawn step two from a cell on which an enemy pawn began?
    answer: No.
    standing: stated
    rules: [double_step]
    position: "white: Kg1 Pf7; black: Kl6"
    expect:
      legal: f7f8
      illegal: f7f9

  - id: en_passant_on_hexagons
    question: Can a pawn be captured on the cell that it has just passed over?
    answer: Yes, by a pawn that attacks that cell.
    standing: stated
    rules: [en_passant]
    position: "white: Kg1 Pb5; black: Kg10 Pc7; black to move"
    play: c7c5 b5c6
    expect:
      position: 1/2k/5/7/9/2P8/11/11/11/11/6K4 b - - 0 2

  - id: promotion_at_the_end_of_the_file
    question: Where does a pawn promote?
    answer: On the last cell of its file, however short that is.
    standing: stated
    rules: [promotion]
    position: "white: Kg1 Pa5 Pf9; black: Kl6"
    expect:
      legal: a5a6q a5a6r a5a6b a5a6n f9f10

  - id: mate_in_a_corner
    question: Can a king and a queen mate?
    answer: Yes.
    standing: stated
    rules: [checkmate]
    position: "white: Kf9 Qa5; black: Kf11"
    play: a5f10
    expect:
      result: 1-0

  - id: stalemate_is_drawn
    question: How is stalemate scored?
    answer: As a draw. In Gliński's own scoring White would get three quarters of the point.
    standing: house
    rules: [checkmate]
    position: "white: Kf9; black: Kf11; black to move"
    expect:
      moves: []
      in_check: []
      result: 1/2-1/2

figures:
  - { depth: 1, nodes: 51, source: a move generator written for the purpose }
  - { depth: 2, nodes: 2586, source: a move generator written for the purpose }
  - { depth: 3, nodes: 137858, source: a move generator written for the purpose }
