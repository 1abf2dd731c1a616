rulings:
  - id: through_the_glass
    question: Where does a piece end its move?
    answer: On the same square of the other board.
    standing: stated
    rules: [looking_glass]
    play: A:e2e4
    expect:
      position: "rnbqkbnr/pppppppp/8/8/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 | 8/8/8/8/4P3/8/8/8 b - - 0 1"

  - id: the_square_must_be_free
    question: May a piece move to a square that is taken on the other board?
    answer: No.
    standing: stated
    rules: [looking_glass]
    play: A:f2f3 A:e7e5
    expect:
      legal: "A:g1h3"
      illegal: "A:g1f3"

  - id: fools_mate
    question: Can pieces on the first board shield their king from a bishop there?
    answer: No, since they pass to the other board when they move.
    standing: stated
    rules: [checkmate, looking_glass]
    play: A:e2e4 A:d7d5 A:f1e2 B:d5e4 B:e2b5
    expect:
      result: 1-0

  - id: a_block_from_the_other_board
    question: Can a piece from the other board shield its king?
    answer: Yes, by passing into the line.
    standing: stated
    rules: [king_safety]
    position: "4r2k/8/8/8/8/8/8/4K3 w | 8/8/8/8/R7/8/8/8 w"
    expect:
      legal: "B:a4e4"
      illegal: "B:a4b4"

  - id: no_escape_along_the_line
    question: May a king step to a square that is attacked on its own board, and safe on the other?
    answer: No. The move must be legal before it passes.
    standing: stated
    rules: [looking_glass]
    position: "4r2k/8/8/8/8/8/8/4K3 w | 8/8/8/8/8/8/8/8 w"
    expect:
      legal: "A:e1d1"
      illegal: "A:e1e2"

  - id: both_castle_across
    question: Where do king and rook end when they castle?
    answer: Both on the other board.
    standing: stated
    rules: [looking_glass]
    position: "k7/8/8/8/8/8/8/4K2R w K | 8/8/8/8/8/8/8/8 w"
    play: A:e1g1
    expect:
      position: "k7/8/8/8/8/8/8/8 b - - 1 1 | 8/8/8/8/8/8/8/5RK1 b - - 1 1"
