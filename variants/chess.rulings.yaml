# Rulings on chess.

rulings:
  - id: checkmate_wins
    question: What is the result when a player is in check and cannot move?
    answer: That player has lost.
    standing: stated
    rules: [checkmate]
    play: 1. f3 e5 2. g4 Qh4#
    expect:
      in_check: [white]
      result: "0-1"
      moves: []

  - id: stalemate_draws
    question: And when the player is not in check?
    answer: It is a draw.
    standing: stated
    rules: [checkmate]
    position: k7/8/1Q6/8/8/8/8/7K b - - 0 1
    expect:
      in_check: []
      result: "1/2-1/2"

  - id: pinned_piece_stays
    question: May a piece move if that uncovers its king?
    answer: No.
    standing: stated
    rules: [king_safety]
    position: k3r3/8/8/8/8/8/4N3/4K3 w - - 0 1
    expect:
      illegal: { Nc3: king_safety }

  - id: castling_both_ways
    question: Where do king and rook stand after castling?
    answer: The king has moved two squares, and the rook stands on the square that he crossed.
    standing: stated
    rules: [castling]
    position: r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1
    play: O-O O-O-O
    expect:
      position: 2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2

  - id: no_castling_through_attack
    question: May the king cross an attacked square in castling?
    answer: No, though the rook may.
    standing: stated
    rules: [castling]
    position: 1r2kr2/8/8/8/8/8/8/R3K2R w KQ - 0 1
    expect:
      legal: O-O-O
      illegal: O-O

  - id: no_castling_out_of_check
    question: May a player castle to get out of check?
    answer: No.
    standing: stated
    rules: [castling]
    position: 1k2r3/8/8/8/8/8/8/R3K2R w KQ - 0 1
    expect:
      illegal: O-O O-O-O

  - id: captured_rook_loses_right
    question: What becomes of the castling right of a rook that moves, or is captured?
    answer: It is lost.
    standing: stated
    rules: [castling_rights]
    position: r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1
    play: Rxa8+
    expect:
      position: R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1

  - id: en_passant
    question: Where does a pawn stand after capturing en passant?
    answer: On the square that the captured pawn passed over.
    standing: stated
    rules: [en_passant]
    position: k7/3p4/8/4P3/8/8/8/K7 b - - 0 1
    play: d5 exd6
    expect:
      position: k7/8/3P4/8/8/8/8/K7 b - - 0 2

  - id: en_passant_lapses
    question: May the capture wait for a turn?
    answer: No.
    standing: stated
    rules: [en_passant]
    position: k7/3p4/8/4P3/8/8/8/K7 b - - 0 1
    play: d5 Kb1 Kb8
    expect:
      illegal: exd6

  - id: en_passant_may_not_uncover
    question: May it be played if the two pawns were all that shielded the king?
    answer: No.
    standing: stated
    rules: [en_passant, king_safety]
    position: k7/3p4/8/K3P2r/8/8/8/8 b - - 0 1
    play: d5
    expect:
      illegal: { exd6: king_safety }

  - id: promotion_is_a_choice
    question: What may a pawn become?
    answer: A queen, rook, bishop or knight.
    standing: stated
    rules: [promotion]
    position: 8/4P3/8/8/8/k7/8/K7 w - - 0 1
    expect:
      moves: a1b1 e7e8b e7e8n e7e8q e7e8r

  - id: idle_en_passant_square
    question: A double step could not be answered en passant. Does the position after it count toward repetition?
    answer: Yes.
    standing: stated
    rules: [repetition, en_passant]
    position: 6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1
    play: h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7
    expect:
      result: "1/2-1/2"

  - id: live_en_passant_square
    question: And if it could have been?
    answer: Then it is a different position.
    standing: stated
    rules: [repetition, en_passant]
    position: k7/3p4/8/4P3/8/8/8/K7 b - - 0 1
    play: d5 Kb1 Kb8 Ka1 Ka8 Kb1 Kb8 Ka1 Ka8
    expect:
      result: "*"

  - id: fifty_moves_draw
    question: What happens after fifty moves each with no capture and no pawn move?
    answer: It is a draw.
    standing: stated
    rules: [fifty_moves]
    position: k7/8/8/8/8/8/8/1R5K w - - 99 80
    play: Rb2
    expect:
      result: "1/2-1/2"

  - id: mate_beats_fifty_moves
    question: What if the last of those moves mates?
    answer: The mate counts.
    standing: stated
    rules: [fifty_moves, checkmate]
    position: k7/8/1K6/8/8/8/8/7R w - - 99 80
    play: Rh8#
    expect:
      result: "1-0"

  - id: lone_knight_cannot_win
    question: Is king and knight against king a draw?
    answer: Yes.
    standing: stated
    rules: [dead_material]
    position: k7/8/8/8/8/8/8/1N5K w - - 0 1
    expect:
      result: "1/2-1/2"

  - id: opposite_bishops_play_on
    question: Is bishop against bishop a draw, if they stand on different colours?
    answer: No. A mate is still possible.
    standing: stated
    rules: [dead_material]
    position: kb6/8/8/8/8/8/8/1B5K w - - 0 1
    expect:
      result: "*"

  - id: king_is_needed
    question: Is a position without a king allowed?
    answer: No.
    standing: inferred
    rules: [one_king]
    position: 8/8/8/8/8/8/8/1R5K w - - 0 1
    expect:
      refused_by: one_king

figures:
  - position: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
    depth: 5
    nodes: 4865609
    source: chessprogramming.org, chessprogramming.net
  - position: r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1
    depth: 4
    nodes: 4085603
    source: chessprogramming.org, chessprogramming.net
  - position: 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1
    depth: 5
    nodes: 674624
    source: chessprogramming.org, chessprogramming.net
  - position: r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1
    depth: 4
    nodes: 422333
    source: chessprogramming.org, chessprogramming.net
  - position: rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8
    depth: 4
    nodes: 2103487
    source: chessprogramming.org, chessprogramming.net
  - position: r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10
    depth: 4
    nodes: 3894594
    source: chessprogramming.org, chessprogramming.net
