overrules:
  checkmate_wins: the players do not alternate move by move
  pinned_piece_stays: the second move can cover the king again
  castling_both_ways: the players do not alternate move by move
  captured_rook_loses_right: the turn has not passed after one move
  en_passant: there is no en passant
  en_passant_lapses: there is no en passant
  en_passant_may_not_uncover: there is no en passant
  idle_en_passant_square: there is no en passant
  live_en_passant_square: there is no en passant
  fifty_moves_draw: the clock counts turns
  mate_beats_fifty_moves: the turn has not passed after one move
  promotion_is_a_choice: the king may step into check and out again
  stalemate_draws: the king may step into check and out again

rulings:
  - id: clock_counts_turns
    question: What do the clock and the move number count?
    play: Nf3 Nc3 Nf6 Nc6 Ng1
    expect:
      position: r1bqkb1r/pppppppp/2n2n2/8/8/2N5/PPPPPPPP/R1BQKBNR w KQkq - 2 2 1

  - id: check_may_wait_one_move
    question: Must the first move answer a check?
    answer: No, but then the second must.
    position: k3r3/8/8/8/8/8/P7/4K3 w - - 0 1
    play: a3
    expect:
      moves: e1d1 e1d2 e1f1 e1f2
      illegal: { a3a4: king_safety }

figures:
  - { depth: 2, nodes: 445, source: python-chess with the turn handed back }
  - { depth: 4, nodes: 196694, source: python-chess with the turn handed back }
