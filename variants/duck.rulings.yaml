overrules:
  chess: each of its moves lacks the duck's

rulings:
  - id: duck_must_move
    question: May the duck stay where it is?
    answer: No. It goes to another empty square.
    standing: stated
    rules: [waddling]
    play: e2e4,e4d4
    expect:
      legal: "e7e5,e5e7"
      illegal: { "e7e5,e5d4": waddling }

  - id: duck_blocks
    question: Does the duck stop a pawn, and can a knight leap it?
    answer: Yes to both.
    standing: stated
    rules: [sitting_duck]
    play: e2e4,e4e6
    expect:
      legal: "g8f6,f6g8"
      illegal: "e7e5,e5a3 e7e6,e6a3"

  - id: duck_is_safe
    question: May the duck be captured?
    answer: No.
    standing: stated
    rules: [sitting_duck]
    play: e2e4,e4f6
    expect:
      illegal: "g8f6,f6a3 g7f6,f6a3"

  - id: king_is_captured
    question: How is the game won?
    answer: By capturing the king. There is no check.
    standing: stated
    rules: [king_capture]
    position: 4k3/8/8/8/8/7*/8/K3R3 w - - 0 1
    play: e1e8,e8a2
    expect:
      result: 1-0
      moves: []

  - id: castling_under_fire
    question: May an attacked king castle across an attacked square?
    answer: Yes.
    standing: stated
    rules: [castling]
    position: k3rr2/8/8/8/8/7*/8/4K2R w K - 0 1
    expect:
      legal: "e1g1,g1f2"

  - id: duck_on_the_passed_square
    question: May a pawn capture en passant where the duck has landed?
    answer: No.
    standing: stated
    rules: [waddling, en_passant]
    position: 4k3/8/8/8/3p4/7*/4P3/4K3 w - - 0 1
    play: e2e4,e4e3
    expect:
      illegal: "d4e3,e3a1"

  - id: promotion_comes_first
    question: How is a promotion written?
    answer: With its letter before the comma.
    standing: stated
    rules: [promotion]
    position: 4k3/P7/8/8/8/7*/8/4K3 w - - 0 1
    play: a7a8n,a8a7
    expect:
      position: N3k3/*7/8/8/8/8/8/4K3 b - - 0 1

  - id: stalemate_wins
    question: What if a player cannot move?
    answer: That player has won.
    standing: stated
    rules: [checkmate]
    position: 7K/8/8/8/8/8/pp6/k*6 b - - 0 1
    expect:
      result: 0-1

figures:
  - { depth: 2, nodes: 379440, source: Fairy-Stockfish }
