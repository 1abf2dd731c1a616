overrules:
  chess: its positions have queens and bishops

rulings:
  - id: khon_and_met
    question: How do the khon and the met leave the first rank?
    answer: The khon may step straight ahead, and the met only diagonally.
    standing: stated
    rules: [khon_move, met_move]
    expect:
      legal: c1c2 c1b2 e1d2
      illegal: e1e2 a3a5

  - id: sixth_rank_promotes
    question: Where does a pawn promote, and to what?
    answer: On its sixth rank, always to a met.
    standing: stated
    rules: [promotion]
    position: 4k3/7p/8/P7/8/8/8/3K4 w - - 0 1
    expect:
      moves: a5a6m d1c1 d1c2 d1d2 d1e2 d1e1

  - id: no_count_with_a_pawn
    question: Does the count run while a pawn is left?
    answer: No.
    standing: stated
    rules: [boards_honour]
    position: 4k3/8/7p/8/8/8/8/R2K4 w - - 200 120
    expect:
      result: "*"

  - id: sixty_four_moves
    question: How long is the count with no pawn, and no bare king?
    answer: It is 64 moves.
    standing: stated
    rules: [boards_honour]
    position: 4k1n1/8/8/8/8/8/8/R2K4 w - - 128 120
    play: Ra2
    expect:
      result: 1/2-1/2

  - id: two_rooks_have_until_eight
    question: Two rooks chase a bare king. How long have they?
    answer: The count begins at the four pieces on the board, and is over after eight.
    standing: stated
    rules: [pieces_honour]
    position: 4k3/8/8/8/8/8/8/RR1K4 w - - 8 60
    play: Ra2
    expect:
      result: 1/2-1/2

  - id: baring_begins_anew
    question: Does the count begin anew when the king is bared?
    answer: Yes.
    standing: stated
    rules: [pieces_honour]
    position: n3k3/8/8/8/8/8/8/RR1K4 w - - 100 60
    play: Rxa8
    expect:
      result: "*"

  - id: stalemate_draws
    question: Is stalemate a win, as in shatranj?
    answer: No. It is a draw.
    standing: stated
    rules: [checkmate]
    position: k7/1R6/2K5/8/8/8/8/8 b - - 0 1
    expect:
      result: 1/2-1/2
      moves: []

figures:
  - { depth: 3, nodes: 12012, source: Fairy-Stockfish }
