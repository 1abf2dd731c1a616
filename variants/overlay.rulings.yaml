# Rulings on Overlay. Those that are inferred or house are this project's readings (model-labelled),
# not the inventors'.

rulings:
  - id: owed_jump_suspends_check
    question: The rook on e8 attacks White's king. Is that check while Black has h6xf4 to play?
    answer: No. Black owes the jump, so White may even play something idle.
    standing: stated
    rules: [check, owed_jump]
    position: k3r3/8/8/8/8/8/8/4K3+8/8/7c/6C1/8/8/8/C7 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: a1-b2 e1d1 e1d2 e1e2 e1f1 e1f2

  - id: no_jump_means_check
    question: Is the same attack check when Black has nothing to jump?
    answer: Yes.
    standing: stated
    rules: [check]
    position: k3r3/8/8/8/8/8/8/4K3+8/8/7c/8/8/6C1/8/C7 w - - 0 1
    expect:
      in_check: [white]
      result: "*"
      moves: e1d1 e1d2 e1f1 e1f2
      illegal: { a1-b2: king_safety }

  - id: attacked_king_is_not_taken
    question: White has left the king under attack. May Black take it?
    answer: No. Black must jump, and a king is never captured.
    standing: inferred
    rules: [king_is_never_captured, forced_jump]
    position: k3r3/8/8/8/8/8/8/4K3+8/8/7c/6C1/8/8/8/C7 w - - 0 1
    play: a1-b2
    expect:
      in_check: []
      result: "*"
      moves: h6xf4
      illegal: { e8e1: king_is_never_captured, e8e7: forced_jump }

  - id: check_begins_once_jump_is_paid
    question: When does a suspended attack become check?
    answer: As soon as the attacker has made the jump.
    standing: stated
    rules: [check, owed_jump]
    position: k3r3/8/8/8/8/8/8/4K3+8/8/7c/6C1/8/8/8/C7 w - - 0 1
    play: a1-b2 h6xf4
    expect:
      in_check: [white]
      result: "*"
      moves: e1d1 e1d2 e1f1 e1f2

  - id: shielding_jump_may_not_be_cancelled
    question: May White take away the jump that holds the attack off, by moving the bait or filling the landing square?
    answer: No. Either move would leave White in check.
    standing: stated
    rules: [king_safety, check]
    position: k3r3/8/8/8/8/8/8/4K3+8/8/7c/6C1/8/4C3/8/8 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: e1d1 e1d2 e1e2 e1f1 e1f2 e3-d4
      illegal: { g5-f6: king_safety, e3-f4: king_safety }

  - id: cancelling_jump_with_escape
    question: May White take that jump away with a move that also ends the attack?
    answer: Yes. g5-f6 carries the king off the rook's file.
    standing: stated
    rules: [king_safety, carry]
    position: k5r1/8/8/6K1/8/8/8/8+8/8/7c/6C1/8/4C3/8/8 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: e3-d4 g5-f6 g5f4 g5f5 g5f6 g5h4 g5h5 g5h6
      illegal: { e3-f4: king_safety }

  - id: both_attacked_both_owe
    question: Both kings are attacked, and each side has a safe jump. Who is in check?
    answer: Nobody, so White has to jump.
    standing: stated
    rules: [check, owed_jump, forced_jump]
    position: k6r/8/8/8/8/8/8/R6K+8/8/7c/6C1/1c6/C7/8/8 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: a3xc5
      illegal: { h1g1: forced_jump }

  - id: knot
    question: Both kings are attacked, and each side's only jump would take away the other's. Who is in check?
    answer: Nobody. Neither jump is safe, so neither may be played.
    standing: inferred
    rules: [knots, safe_jumps]
    position: k6r/8/8/8/8/8/8/R6K+5c2/8/8/4c3/3C4/8/8/2C5 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves:
        a1a2 a1a3 a1a4 a1a5 a1a6 a1a7 a1b1 a1c1 a1d1 a1e1 a1f1 a1g1 c1-b2 c1-d2 h1g1 h1g2 h1h2
      illegal: { d4xf6: king_safety }

  - id: escape_comes_first
    question: White attacks the king and has a jump, but is attacked by a player who has none. What comes first?
    answer: White alone is in check, and has to answer it.
    standing: stated
    rules: [owed_jump, check]
    position: k6r/8/8/8/8/8/8/R6K+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    expect:
      in_check: [white]
      result: "*"
      moves: h1g1 h1g2

  - id: attack_waits_for_the_jump
    question: White has escaped. Is Black in check now?
    answer: "Not yet: White still owes the jump."
    standing: stated
    rules: [owed_jump]
    position: k6r/8/8/8/8/8/8/R6K+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    play: h1g1
    expect:
      in_check: []
      result: "*"
      moves:
        a8a7 a8b7 a8b8 f8-e7 f8-g7 h8b8 h8c8 h8d8 h8e8 h8f8 h8g8 h8h1 h8h2 h8h3 h8h4 h8h5 h8h6 h8h7

  - id: jump_comes_second
    question: What must White do on the turn after escaping?
    answer: Jump.
    standing: stated
    rules: [forced_jump]
    position: k6r/8/8/8/8/8/8/R6K+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    play: h1g1 f8-e7
    expect:
      in_check: []
      result: "*"
      moves: a3xc5
      illegal: { a1a2: forced_jump }

  - id: attack_counts_last
    question: White has escaped and jumped. Does the attack count now?
    answer: Yes. Black is in check.
    standing: stated
    rules: [check, owed_jump]
    position: k6r/8/8/8/8/8/8/R6K+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    play: h1g1 f8-e7 a3xc5
    expect:
      in_check: [black]
      result: "*"
      moves: a8b7 a8b8 e7-d6

  - id: enemy_king_carried_into_check
    question: May a jumping checker carry the enemy king, and set him down under attack?
    answer: Yes, and that is check.
    standing: stated
    rules: [carry, check]
    position: 8/8/8/8/8/k7/8/2R4K+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    play: a3xc5
    expect:
      in_check: [black]
      result: "*"
      moves: c5b4 c5b5 c5b6 c5d4 c5d5 c5d6

  - id: last_checker_answers_mate
    question: Is a back-rank mate still mate if the defender can take the last checker?
    answer: No. That capture is legal, and is the only move.
    standing: stated
    rules: [king_safety, last_checker]
    position: k7/8/8/8/8/8/6PP/3r3K+8/8/8/8/1c6/C7/8/8 w - - 0 1
    expect:
      in_check: [white]
      result: "*"
      moves: a3xc5

  - id: winner_may_stand_in_check
    question: White takes the last checker with the king still attacked. Who has won?
    answer: White.
    standing: stated
    rules: [last_checker, king_safety]
    position: k7/8/8/8/8/8/6PP/3r3K+8/8/8/8/1c6/C7/8/8 w - - 0 1
    play: a3xc5
    expect:
      in_check: [white]
      result: "1-0"
      moves: []

  - id: other_jump_does_not_answer_mate
    question: Does that jump help if Black has another checker?
    answer: No. White has no legal move, and has lost.
    standing: stated
    rules: [king_safety, no_move]
    position: k7/8/8/8/8/8/6PP/3r3K+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    expect:
      in_check: [white]
      result: "0-1"
      moves: []
      illegal: { a3xc5: king_safety }

  - id: only_safe_jumps_are_owed
    question: The king rides a checker that has two jumps, one of which ends on the rook's file. Which may be played?
    answer: Only the safe one, and it must be.
    standing: stated
    rules: [forced_jump, king_safety]
    position: r1k5/8/8/8/8/2K5/8/8+8/8/5c2/8/1c1c4/2C5/8/8 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: c3xe5xg7
      illegal: { c3xa5: king_safety }

  - id: free_choice_among_safe_jumps
    question: If both jumps are safe, must the longer be taken?
    answer: No. The player chooses.
    standing: inferred
    rules: [forced_jump, jump_chain]
    position: 1rk5/8/8/8/8/2K5/8/8+8/8/5c2/8/1c1c4/2C5/8/8 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: c3xa5 c3xe5xg7

  - id: rider_passes_occupied_square
    question: A chain lands on an occupied square on its way. Does that unseat the rider?
    answer: No. Only the last square counts, and the pawn on the way stays where it is.
    standing: stated
    rules: [carry]
    position: k7/8/8/4p3/8/2N5/8/7K+1c6/8/5c2/8/3c4/2C5/8/8 w - - 0 1
    play: c3xe5xg7
    expect:
      in_check: []
      result: "*"
      moves: a8a7 a8b7 a8b8 b8-a7 b8-c7 e5e4

  - id: rider_stays_if_end_is_taken
    question: The last square of a chain holds a chessman. Is the rider set down on the way?
    answer: No. It stays where it began.
    standing: stated
    rules: [carry]
    position: 8/3k2p1/8/8/8/2N5/8/7K+1c6/8/5c2/8/3c4/2C5/8/8 w - - 0 1
    play: c3xe5xg7
    expect:
      in_check: []
      result: "*"
      moves: b8-a7 b8-c7 d7c6 d7c7 d7c8 d7d6 d7d8 d7e6 d7e7 d7e8 g7g5 g7g6

  - id: pinned_rider_excuses_jump
    question: The only jump would carry a pinned knight away. Must it be played?
    answer: It may not be, so no jump is forced.
    standing: stated
    rules: [forced_jump, king_safety, carry]
    position: r6k/8/8/8/8/N7/8/K7+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: a1a2 a1b1 a1b2
      illegal: { a3xc5: king_safety }

  - id: no_duty_to_jump_in_check
    question: Must a player in check jump, if the jump would answer the check?
    answer: No. Any answer will do.
    standing: stated
    rules: [forced_jump]
    position: r6k/8/8/8/8/K7/8/8+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    expect:
      in_check: [white]
      result: "*"
      moves: a3b2 a3b3 a3b4 a3xc5

  - id: bait_answers_check
    question: May check be answered by offering the attacker a jump?
    answer: Yes. Here it is the only answer.
    standing: inferred
    rules: [king_safety, owed_jump]
    position: k7/8/8/8/8/8/6PP/3r3K+8/8/7c/8/5C2/8/8/C7 w - - 0 1
    expect:
      in_check: [white]
      result: "*"
      moves: f4-g5

  - id: stalemate_loses
    question: White is not in check, but cannot move. Is that a draw?
    answer: No. White has lost.
    standing: stated
    rules: [no_move]
    position: k7/8/8/8/8/8/5q2/7K+1c6/C7/8/8/8/8/8/8 w - - 0 1
    expect:
      in_check: []
      result: "0-1"
      moves: []

  - id: last_checker_must_be_taken
    question: Must the last checker be taken, even if that uncovers the mover's own king?
    answer: Yes. The capture wins, so it is safe.
    standing: inferred
    rules: [safe_jumps, forced_jump]
    position: r6k/8/8/8/8/N7/8/K7+8/8/8/8/1c6/C7/8/8 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: a3xc5
      illegal: { a1b1: forced_jump }

  - id: unsafe_jump_still_suspends
    question: White is in check, and has only a jump that is not safe. Does White's own attack count?
    answer: No. It waits until White has escaped.
    standing: inferred
    rules: [owed_jump]
    position: r3k3/8/8/7B/8/N7/8/K6r+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    expect:
      in_check: [white]
      result: "*"
      moves: a1a2 a1b2 h5d1

  - id: escape_can_give_check
    question: White's king steps away, and the jump is still not safe. Does White's attack count now?
    answer: Yes. Black is in check, though no jump was made.
    standing: inferred
    rules: [owed_jump, check]
    position: r3k3/8/8/7B/8/N7/8/K6r+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    play: a1a2
    expect:
      in_check: [black]
      result: "*"
      moves: a8a3 a8b8 a8c8 a8d8 e8d7 e8d8 e8e7 e8f8 h1a1 h1h2 h1h5

  - id: one_owed_jump_for_another
    question: May White replace the jump that shields the king by a different one?
    answer: "Yes: after g5-f6 Black owes g7xe5."
    standing: inferred
    rules: [king_safety, owed_jump]
    position: k3r3/8/8/8/8/8/8/4K3+8/6c1/7c/6C1/8/8/8/C7 w - - 0 1
    expect:
      in_check: []
      result: "*"
      moves: a1-b2 e1d1 e1d2 e1e2 e1f1 e1f2 g5-f6

  - id: circular_chain_keeps_castling
    question: A chain ends where it began, under the king. May that king still castle?
    answer: Yes. He never left his square.
    standing: house
    rules: [carry, castling_rights]
    position: k7/8/8/8/8/8/8/4K2R+1c6/8/8/8/3c1c2/8/3c1c2/4D3 w K - 0 1
    play: e1xc3xe5xg3xe1 a8a7
    expect:
      in_check: []
      result: "*"
      moves:
        e1-d2 e1-f2 e1d1 e1d2 e1e2 e1f1 e1f2 e1g1 h1f1 h1g1 h1h2 h1h3 h1h4 h1h5 h1h6 h1h7 h1h8

  - id: sample_opening
    question: How does the sample game of the description begin?
    answer: With a pawn step and a checker step, written as the description writes them.
    standing: stated
    rules: [pawn_move, checker_step]
    play: 1. P-g3 f6->e5 2. B-g2
    expect:
      position:
        rnbqkbnr/pppppppp/8/8/8/6P1/PPPPPPBP/RNBQK1NR+1c1c1c1c/c1c1c1c1/1c1c3c/4c3/8/C1C1C1C1/1C1C1C1C/C1C1C1C1 b KQkq - 3 2

  - id: chessman_carries_enemy_checker
    question: Does a rook take along an enemy checker that lies under it?
    answer: Yes, even onto a light square.
    standing: stated
    rules: [carry]
    position: k7/8/8/8/3R4/8/8/7K+7c/8/8/8/3c4/8/8/C7 w - - 0 1
    play: Rd5
    expect:
      position: k7/8/8/3R4/8/8/8/7K+7c/8/8/3c4/8/8/8/C7 b - - 1 1

  - id: carrying_never_captures
    question: A knight with a checker captures a pawn that stands on a checker. What becomes of the two checkers?
    answer: Both stay where they were.
    standing: stated
    rules: [carry]
    position: k7/8/8/3p4/8/2N5/8/7K+8/8/8/3c4/8/2C5/8/8 w - - 7 9
    play: Nxd5
    expect:
      position: k7/8/8/3N4/8/8/8/7K+8/8/8/3c4/8/2C5/8/8 b - - 0 9

  - id: jumped_rider_stays
    question: A checker is jumped while a queen stands on it. Is the queen lost too?
    answer: No. She stays on her square.
    standing: inferred
    rules: [checker_jump]
    position: k7/8/8/8/3q4/8/8/7K+7c/8/8/8/3c4/2C5/8/8 w - - 0 1
    play: c3xe5
    expect:
      position: k7/8/8/8/3q4/8/8/7K+7c/8/8/4C3/8/8/8/8 b - - 0 1

  - id: castling_carries_twice
    question: In castling, do king and rook each carry their checker?
    answer: Yes.
    standing: house
    rules: [castling, carry]
    position: k7/8/8/8/8/8/8/4K2R+7c/8/8/8/8/8/8/4C2D w K - 0 1
    play: O-O
    expect:
      position: k7/8/8/8/8/8/8/5RK1+7c/8/8/8/8/8/8/5DC1 b - - 1 1

  - id: carried_king_loses_castling
    question: May a king castle after a checker has carried him away and back?
    answer: No.
    standing: house
    rules: [castling_rights, carry]
    position: k7/8/8/8/8/8/8/4K2R+7c/8/8/8/8/8/8/4D3 w K - 0 1
    play: e1-d2 a8b8 d2-e1 b8a8
    expect:
      illegal: e1g1
      position: k7/8/8/8/8/8/8/4K2R+7c/8/8/8/8/8/8/4D3 w - - 4 3

  - id: mover_promotes_enemy_pawn
    question: White's checker carries a black pawn to the first rank. Who chooses what it becomes?
    answer: White, who moved.
    standing: house
    rules: [promotion, carry]
    position: k7/8/8/8/8/8/3p4/7K+7c/8/8/8/8/8/3D4/8 w - - 5 1
    play: d2-c1=N
    expect:
      position: k7/8/8/8/8/8/8/2n4K+7c/8/8/8/8/8/8/2D5 b - - 0 1

  - id: pawn_on_first_rank
    question: How far may a pawn step from its own first rank?
    answer: One square.
    standing: house
    rules: [pawn_move, double_step]
    position: k7/8/8/8/8/8/8/3P3K+7c/8/8/8/8/8/8/C7 w - - 0 1
    expect:
      legal: d1d2
      illegal: d1d3

  - id: pawn_move_keeps_the_clock
    question: Does a pawn move put off the draw after a hundred quiet plies?
    answer: No.
    standing: house
    rules: [fifty_moves]
    position: k7/8/8/8/8/8/3P4/7K+7c/8/8/8/8/8/8/C7 w - - 99 80
    play: d3
    expect:
      result: "1/2-1/2"

  - id: third_occurrence_draws
    question: Is the third occurrence of a position a draw?
    answer: Yes.
    standing: house
    rules: [repetition]
    position: k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7 w - - 0 1
    play: Kg1 Kb8 Kh1 Ka8 Kg1 Kb8 Kh1 Ka8
    expect:
      result: "1/2-1/2"

  - id: bare_kings_play_on
    question: Are bare kings a draw?
    answer: No. The checkers can still decide the game.
    standing: house
    rules: [last_checker]
    position: k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7 w - - 0 1
    expect:
      result: "*"

  - id: some_checker_is_needed
    question: Is a position with no checker at all allowed?
    answer: No. Both players would have lost.
    standing: inferred
    rules: [last_checker]
    position: k7/8/8/8/8/8/8/7K+8/8/8/8/8/8/8/8 w - - 0 1
    expect:
      refused_by: last_checker

  - id: light_checker_plays
    question: May a checker on a light square move?
    answer: Yes, by default.
    standing: house
    rules: [frozen_checkers]
    position: k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/1C6 w - - 0 1
    expect:
      legal: b1-a2 b1-c2

  - id: light_checker_frozen
    question: May it when light checkers are frozen?
    answer: No.
    standing: house
    rules: [frozen_checkers]
    options: { light_checkers: frozen }
    position: k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/1C6 w - - 0 1
    expect:
      illegal: { b1-c2: frozen_checkers }

  - id: carried_man_crowns
    question: Is a man crowned when a rook carries it to the far rank?
    answer: Yes, by default.
    standing: house
    rules: [crowning]
    position: 8/k7/8/8/3R4/8/8/7K+7c/8/8/8/3C4/8/8/8 w - - 4 1
    play: Rd8
    expect:
      position: 3R4/k7/8/8/8/8/8/7K+3D3c/8/8/8/8/8/8/8 b - - 0 1

  - id: carried_man_stays
    question: Is it crowned when carried men stay men?
    answer: No.
    standing: house
    rules: [crowning]
    options: { carried_man: stays }
    position: 8/k7/8/8/3R4/8/8/7K+7c/8/8/8/3C4/8/8/8 w - - 4 1
    play: Rd8
    expect:
      position: 3R4/k7/8/8/8/8/8/7K+3C3c/8/8/8/8/8/8/8 b - - 5 1

  - id: chain_must_go_on
    question: May a chain stop while another jump is possible?
    answer: No, by default.
    standing: inferred
    rules: [jump_chain]
    position: k7/8/8/8/8/8/8/7K+7c/8/5c2/8/3c4/2C5/8/8 w - - 0 1
    expect:
      moves: c3xe5xg7

  - id: chain_may_stop
    question: May it when chains are optional?
    answer: Yes.
    standing: inferred
    rules: [jump_chain]
    options: { chain: optional }
    position: k7/8/8/8/8/8/8/7K+7c/8/5c2/8/3c4/2C5/8/8 w - - 0 1
    expect:
      moves: c3xe5 c3xe5xg7

  - id: knot_cannot_be_tied
    question: Can a knot arise when it puts both players in check?
    answer: No. The player who tied it would be left in check.
    standing: inferred
    rules: [knots]
    options: { knot: both_in_check }
    position: k6r/8/8/8/8/8/8/R6K+5c2/8/8/4c3/3C4/8/8/2C5 w - - 0 1
    expect:
      refused_by: no_check_left

  - id: any_jump_suspends
    question: Does White's unsafe jump hold off White's attack when any jump counts?
    answer: Yes. Black is not in check.
    standing: inferred
    rules: [owed_jump]
    options: { force_capture: any_jump }
    position: r3k3/8/8/7B/8/N7/8/K6r+5c2/8/8/8/1c6/C7/8/8 w - - 0 1
    play: a1a2
    expect:
      in_check: []

  - id: pawn_takes_only_chessmen
    question: A pawn has a knight diagonally ahead on one side, and a checker on the other. What can it capture?
    answer: Only the knight.
    standing: stated
    rules: [pawn_move]
    position: k7/8/8/2n5/3P4/8/8/7K+8/8/8/4c3/8/8/8/C7 w - - 0 1
    expect:
      legal: d4c5
      illegal: d4e5

  - id: en_passant_carries
    question: Does a pawn that captures en passant take its checker along?
    answer: Yes. The checker under the captured pawn stays.
    standing: house
    rules: [en_passant, double_step, carry]
    position: k7/3p4/8/4P3/8/8/8/7K+8/3c4/8/4C3/8/8/8/8 b - - 0 1
    play: d7d5 e5d6
    expect:
      position: k7/8/3P4/8/8/8/8/7K+8/8/3C4/3c4/8/8/8/8 b - - 0 2

  - id: carried_pawn_is_safe_from_en_passant
    question: A jumping checker carries a pawn two ranks forward. Can it be captured en passant?
    answer: No. That is only for a pawn's own double step.
    standing: house
    rules: [en_passant, carry]
    position: k7/8/8/8/4p3/8/1P6/7K+7c/8/8/8/8/2c5/1C6/8 w - - 0 1
    play: b2xd4
    expect:
      illegal: e4d3

  - id: en_passant_needs_its_pawn
    question: May a position have an en passant square if no pawn stands beyond it?
    answer: No.
    standing: inferred
    rules: [en_passant]
    position: k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7 w - d6 0 1
    expect:
      refused_by: en_passant

  - id: en_passant_needs_an_enemy_pawn
    question: May a position have an en passant square if the pawn beyond it is the mover's own?
    answer: No.
    standing: inferred
    rules: [en_passant]
    position: k7/8/8/3P4/8/8/8/7K+7c/8/8/8/8/8/8/C7 w - d6 0 1
    expect:
      refused_by: en_passant

  - id: en_passant_needs_the_right_rank
    question: May a position have an en passant square if the pawn beyond it cannot have made a double step?
    answer: No.
    standing: inferred
    rules: [en_passant]
    position: k7/8/8/8/3p4/8/8/7K+7c/8/8/8/8/8/8/C7 w - d5 0 1
    expect:
      refused_by: en_passant

  - id: en_passant_square_is_empty
    question: May a position have an en passant square if a chessman stands on it?
    answer: No.
    standing: inferred
    rules: [en_passant]
    position: k7/8/3n4/3p4/8/8/8/7K+7c/8/8/8/8/8/8/C7 w - d6 0 1
    expect:
      refused_by: en_passant

  - id: one_en_passant_square
    question: May a position have an en passant square if it has another one too?
    answer: No.
    standing: inferred
    rules: [en_passant]
    position: k7/8/8/3pp3/8/8/8/7K+7c/8/8/8/8/8/8/C7 w - d6e6 0 1
    expect:
      refused_by: en_passant

  - id: carried_promotion_is_four_moves
    question: A checker carries a pawn to its last rank. How many moves is that?
    answer: Four, one for each piece.
    standing: house
    rules: [promotion, carry]
    position: 8/P7/8/8/8/8/k7/7K+7c/C7/8/8/8/8/8/8 w - - 0 1
    expect:
      legal: a7-b8=Q a7-b8=R a7-b8=B a7-b8=N

  - id: no_pawn_on_its_last_rank
    question: May a pawn stand on its last rank?
    answer: No. However it came there, it was promoted.
    standing: house
    rules: [promotion]
    position: k5P1/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7 w - - 0 1
    expect:
      refused_by: promotion

  - id: castling_crosses_no_attack
    question: May the king cross a square that a chessman attacks, while the attacker owes a jump?
    answer: No. For that square the attack alone counts.
    standing: house
    rules: [castling]
    position: k4r2/8/8/8/8/8/8/4K2R+8/8/7c/6C1/8/8/8/C7 w K - 0 1
    expect:
      illegal: e1g1

  - id: no_castling_in_check
    question: May a player in check castle?
    answer: No.
    standing: house
    rules: [castling]
    position: k3r3/8/8/8/8/8/8/4K2R+7c/8/8/8/8/8/8/C7 w K - 0 1
    expect:
      illegal: e1g1

  - id: castling_under_a_suspended_threat
    question: May a king castle that is threatened, but not in check?
    answer: Yes.
    standing: house
    rules: [castling, check]
    position: k3r3/8/8/8/8/8/8/4K2R+8/8/7c/6C1/8/8/8/C7 w K - 0 1
    expect:
      legal: e1g1

  - id: castling_needs_room_to_cross
    question: A set-up gives the right to a rook next to the king. May they castle?
    answer: No. The king needs two empty squares.
    standing: inferred
    rules: [castling]
    position: k7/8/8/8/8/8/8/4KR2+7c/8/8/8/8/8/8/C7 w f1 - 0 1
    expect:
      illegal: e1g1

  - id: castling_needs_room_to_land
    question: And if the rook stands two squares away?
    answer: No.
    standing: inferred
    rules: [castling]
    position: k7/8/8/8/8/8/8/4K1R1+7c/8/8/8/8/8/8/C7 w g1 - 0 1
    expect:
      illegal: e1g1

  - id: right_needs_the_king_on_its_file
    question: May a rook keep its castling right if its king stands on another file?
    answer: No.
    standing: inferred
    rules: [castling_rights]
    position: k7/8/8/8/8/8/8/3K3R+7c/8/8/8/8/8/8/C7 w K - 0 1
    expect:
      refused_by: castling_rights

  - id: right_needs_the_king_on_its_rank
    question: May a rook keep its castling right if its king stands on the other king's starting square?
    answer: No.
    standing: inferred
    rules: [castling_rights]
    position: 4K3/8/8/8/8/k7/8/7R+7c/8/8/8/8/8/8/C7 w K - 0 1
    expect:
      refused_by: castling_rights

  - id: right_needs_the_rook_on_its_rank
    question: May a rook keep its castling right if it stands on another rank?
    answer: No.
    standing: inferred
    rules: [castling_rights]
    position: k7/8/8/8/7R/8/8/4K3+7c/8/8/8/8/8/8/C7 w h4 - 0 1
    expect:
      refused_by: castling_rights

  - id: dark_checker_is_not_frozen
    question: Do checkers on dark squares play on when light ones are frozen?
    answer: Yes.
    standing: house
    rules: [frozen_checkers]
    options: { light_checkers: frozen }
    position: k7/8/8/8/8/8/8/7K+7c/8/8/8/8/8/8/C7 w - - 0 1
    expect:
      legal: a1-b2

  - id: walking_man_is_always_crowned
    question: When carried men stay men, is one that walks to the far rank crowned?
    answer: Yes.
    standing: house
    rules: [crowning]
    options: { carried_man: stays }
    position: k7/8/8/8/8/8/8/7K+7c/2C5/8/8/8/8/8/8 w - - 0 1
    play: c7-d8
    expect:
      position: k7/8/8/8/8/8/8/7K+3D3c/8/8/8/8/8/8/8 b - - 0 1

  - id: unsafe_jump_alone_suspends_nothing
    question: On e5 White's rook would attack no king, and make Black's only jump unsafe. Is that a knot?
    answer: No. Black would owe nothing, so the move would leave White in check.
    standing: inferred
    rules: [knots, owed_jump]
    position: k6r/8/8/R7/8/8/8/7K+5c2/8/8/4c3/3C4/8/1C6/2C5 w - - 0 1
    expect:
      illegal: { a5e5: king_safety }

  - id: one_safe_jump_is_no_knot
    question: Both kings are threatened and both sides have jumps, but only Black's is safe. Is that a knot?
    answer: No. White owes nothing, so Black is in check.
    standing: inferred
    rules: [knots]
    position: 8/5k2/4Q3/8/8/8/4q3/4K3+7c/8/4c3/5C2/8/8/8/8 b - - 0 1
    expect:
      in_check: [black]

  - id: the_array
    question: How is the game set up, and who begins?
    answer: The chessmen as in chess, over twelve checkers a side on the dark squares. White begins, on either layer.
    standing: stated
    rules: [pawn_move, checker_step]
    expect:
      position:
        rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR+1c1c1c1c/c1c1c1c1/1c1c1c1c/8/8/C1C1C1C1/1C1C1C1C/C1C1C1C1 w KQkq - 0 1
      legal: e2e4 c3-d4
      illegal: { e7e5: turn, b6-a5: turn }

  - id: checker_jumps_no_chessman
    question: May a checker jump an enemy chessman?
    answer: No. It may step under it.
    standing: stated
    rules: [checker_jump, checker_step]
    position: k7/8/8/8/3n4/8/8/7K+7c/8/8/8/8/2C5/8/8 w - - 0 1
    expect:
      legal: c3-d4
      illegal: c3xe5

  - id: checkers_block_no_chessman
    question: Do checkers block a rook?
    answer: No, neither its moves nor its check.
    standing: inferred
    rules: [rook_move, check]
    position: k7/8/8/8/8/8/8/1R5K+7c/8/8/c7/8/C7/8/8 w - - 0 1
    play: Ra1
    expect:
      in_check: [black]

  - id: man_goes_forward_king_anywhere
    question: In which directions do checkers step and jump?
    answer: A man forward only, a crowned checker both ways.
    standing: inferred
    rules: [checker_step, checker_jump]
    position: k7/8/8/8/8/8/8/7K+8/8/8/2C3D1/1c6/8/8/8 w - - 0 1
    expect:
      legal: c5-d6 g5-f4 g5-h6
      illegal: c5-d4 c5xa3

  - id: crowning_ends_the_chain
    question: A man jumps onto the far rank, from where a crowned checker could jump again. Does it?
    answer: No. It is crowned, and its move ends.
    standing: inferred
    rules: [crowning, checker_jump]
    position: k7/8/8/8/8/8/8/7K+8/2c1c3/1C6/8/8/8/8/8 w - - 0 1
    expect:
      moves: b6xd8

  - id: carried_pawn_steps_two_again
    question: A pawn is carried back to its second rank. May it step two squares again?
    answer: Yes.
    standing: house
    rules: [double_step]
    position: k7/8/8/8/8/2P5/8/7K+7c/8/8/8/8/2D5/8/8 w - - 0 1
    play: c3-d2 Kb8
    expect:
      legal: d2d4

  - id: captured_rook_takes_its_right
    question: A rook is captured at home. Is its castling right gone?
    answer: Yes, and its checker stays.
    standing: house
    rules: [castling_rights]
    position: k6r/8/8/8/8/8/8/4K2R+1c6/8/8/8/8/8/8/7C b K - 0 1
    play: Rxh1
    expect:
      position: k7/8/8/8/8/8/8/4K2r+1c6/8/8/8/8/8/8/7C w - - 0 2

  - id: kings_attack_too
    question: May a king step next to the other, when no jump is owed?
    answer: No. Kings attack as in chess.
    standing: inferred
    rules: [check, king_safety]
    position: 8/8/8/1k6/8/1K6/8/8+7c/8/8/8/8/8/8/C7 w - - 0 1
    expect:
      illegal: { b3b4: king_safety }

  - id: kings_side_by_side
    question: And when the other player owes a jump?
    answer: Then it may.
    standing: inferred
    rules: [check, king_is_never_captured]
    position: 8/8/8/1k6/8/1K6/8/8+8/8/7c/6C1/8/8/8/C7 w - - 0 1
    expect:
      legal: b3b4

  - id: loss_comes_before_the_clock
    question: The hundredth quiet ply leaves a player with no move. Is that a draw?
    answer: No. That player has lost.
    standing: house
    rules: [no_move, fifty_moves]
    position: k7/8/8/8/8/8/5q2/7K+1c6/C7/8/8/8/8/8/8 w - - 100 90
    expect:
      result: 0-1

  - id: touching_a_stack
    question: A player touches a stack. Must they move its top piece?
    answer: No. A hand on a stack touches both pieces, so either may move if it is theirs.
    standing: house
    conduct: true

figures:
  - depth: 5
    nodes: 18020662
    source: a move generator written for this game alone
