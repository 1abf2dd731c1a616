# Each ruling is a question, its answer, and a position that tests it. `overrule verify club.rules` runs them,
# and `overrule ruling` or the workbench adds one.
#
# The parent's rulings hold too. Where you mean to differ, say so:
#
#   overrules:
#     ITS_ID: why it no longer holds

format: 1
rulings:
  - id: opening
    question: May the game begin with a2a3?
    answer: Yes.
    standing: house
    expect:
      legal: a2a3

  - id: rusty_rook
    question: May a rusty rook move?
    answer: "d8d7 is not legal. An enemy rook cannot move, and so attacks nothing. h8g8 is legal. The king steps one square in any direction."
    standing: house
    rules: rust king_move
    position: "3r3k/8/8/8/8/8/8/R6K+1c6/8/8/8/8/8/8/C7[] w - - 0 1 hand=rust+- seed=1"
    play: a1a2 rust@Rd8
    expect:
      legal: h8g8
      illegal: { d8d7: rust }
      position: "3r3k/8/8/8/8/8/R7/7K+1c6/8/8/8/8/8/C7/8[] b - - 1 1 rusty=d8 in_force=rust:w:4 spent=rust+- seed=1"

  - id: first_turn
    question: How does a turn end?
    answer: "Nobody is in check, and the game goes on. An attack on a king is not check while the attacker owes a jump."
    standing: house
    by: the chair
    date: 2026-11-01
    rules: check
    position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR+1c1c1c1c/c1c1c1c1/1c1c1c1c/8/8/C1C1C1C1/1C1C1C1C/C1C1C1C1[] w KQkq - 0 1 deck=catapult,pole_vault,window_tax,rust,catapult+objection,cutpurse,window_tax,rust,pole_vault hand=snare,objection,second_wind,cutpurse,rust+rust,second_wind,catapult,catapult,snare seed=7 rolls=18"
    play: e2e4 pass pass
    expect:
      moves: a7a5 a7a6 b6-a5 b6-c5 b7b5 b7b6 b8a6 b8c6 c7c5 c7c6 catapult d6-c5 d6-e5 d7d5 d7d6 e7e5 e7e6 f6-e5 f6-g5 f7f5 f7f6 g7g5 g7g6 g8f6 g8h6 h6-g5 h7h5 h7h6
      in_check: []
      result: "*"
      position: "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR+1c1c1c1c/c1c1c1c1/1c1c1c1c/8/8/C1C1C1C1/1C1C1C1C/C1C1C1C1[] b KQkq e3 1 1 deck=catapult,pole_vault,window_tax,rust,catapult+objection,cutpurse,window_tax,rust,pole_vault hand=snare,objection,second_wind,cutpurse,rust+rust,second_wind,catapult,catapult,snare seed=7 rolls=18"
