overrules:
  opposite_bishops_play_on: bishops that can never meet bring no explosion
  captured_rook_loses_right: the capturing piece is blown up too
  en_passant: the capturing pawn is blown up too
  promotion_is_a_choice: the kings may touch
  idle_en_passant_square: that capture is legal here
  mate_beats_fifty_moves: the king escapes to the other king's side
  king_is_needed: a king may have been blown up

rulings:
  - id: blast_spares_pawns
    question: What does a capture blow up?
    answer: Both pieces, and all around but the pawns.
    standing: stated
    rules: [explosion]
    position: 7k/8/2nbp3/3r4/2P5/8/8/3Q3K w - - 0 1
    play: Qxd5
    expect:
      position: 7k/8/4p3/8/2P5/8/8/7K b - - 0 1

  - id: king_cannot_capture
    question: May a king capture?
    answer: No. It would be blown up.
    standing: stated
    rules: [king_safety]
    position: 7k/8/8/8/8/8/p7/K7 w - - 0 1
    expect:
      illegal: { a1a2: king_safety }

  - id: touching_kings
    question: Is an attack check while the kings touch?
    answer: No.
    standing: stated
    rules: [check]
    position: 8/8/8/8/8/8/1k6/K6r w - - 0 1
    expect:
      in_check: []
      legal: a1b1

  - id: blast_beats_check
    question: May a player in check blow up the other king instead?
    answer: Yes, and that wins.
    standing: stated
    rules: [king_safety, one_king]
    position: 6nk/8/8/8/8/8/8/K1r3R1 w - - 0 1
    play: Rxg8
    expect:
      result: 1-0

  - id: en_passant_blast
    question: Where is the blast of a capture en passant?
    answer: Where the capturing pawn lands.
    standing: stated
    rules: [explosion, en_passant]
    position: 7k/2n5/8/3pP3/2n5/8/8/K7 w - d6 0 1
    play: exd6
    expect:
      position: 7k/8/8/8/2n5/8/8/K7 b - - 0 1

  - id: two_knights_draw
    question: Can two knights beat a bare king?
    answer: No.
    standing: stated
    rules: [harmless_pieces]
    position: 4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1
    expect:
      result: 1/2-1/2

  - id: bishops_that_never_meet
    question: Each side has only a bishop, and they stand on different colours. Is it a draw?
    answer: Yes. Neither can capture the other, so nothing can explode.
    standing: stated
    rules: [harmless_pieces]
    position: 2b1k3/8/8/8/8/8/8/2B1K3 w - - 0 1
    expect:
      result: 1/2-1/2

  - id: bishops_that_can_meet
    question: And on the same colour?
    answer: The game goes on.
    standing: stated
    rules: [harmless_pieces]
    position: 4kb2/8/8/8/8/8/8/2B1K3 w - - 0 1
    expect:
      result: "*"

figures:
  - { depth: 4, nodes: 197326, source: python-chess }
