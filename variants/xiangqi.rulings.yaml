rulings:
  - id: hobbled_horse
    question: May a horse leap over a piece that stands next to it?
    answer: No.
    standing: stated
    rules: [horse_move]
    expect:
      legal: b1c3 b1a3
      illegal: { b1d2: horse_move }

  - id: cannon_needs_a_screen
    question: What may the cannon capture at the start?
    answer: The horse behind the enemy cannon, but not that cannon.
    standing: stated
    rules: [cannon_move]
    expect:
      legal: b3b10
      illegal: b3b8 b3b9

  - id: elephant_stays_home
    question: May an elephant cross the river, or leap a piece?
    answer: Neither.
    standing: stated
    rules: [elephant_move]
    position: 3k5/9/9/9/9/2B6/3P5/9/9/4K4 w - - 0 1
    expect:
      legal: c5a3
      illegal: c5e7 c5e3

  - id: soldier_across_the_river
    question: When may a soldier step sideways?
    answer: Once it is across the river, even on the last rank.
    standing: stated
    rules: [soldier_move]
    position: P2k5/9/9/9/2P6/6P2/9/9/9/4K4 w - - 0 1
    expect:
      legal: c6b6 a10b10
      illegal: g5h5 c6c5

  - id: generals_may_not_meet
    question: May the only piece between the generals leave their file?
    answer: No.
    standing: stated
    rules: [flying_general]
    position: 4k4/9/9/9/9/4N4/9/9/9/4K4 w - - 0 1
    expect:
      illegal: { e5d7: flying_general }

  - id: screen_gives_check
    question: May a player put a piece between their general and an enemy cannon?
    answer: No. It would be the cannon's screen.
    standing: stated
    rules: [check]
    position: 3k5/9/9/4c4/9/9/R8/9/9/4K4 w - - 0 1
    expect:
      illegal: { a4e4: check }

  - id: stalemate_loses
    question: Is stalemate a draw?
    answer: No. The player who cannot move has lost.
    standing: stated
    rules: [checkmate]
    position: 3k5/R8/9/9/9/9/9/9/9/4K4 b - - 0 1
    expect:
      result: 1-0
      in_check: []

  - id: perpetual_check_loses
    question: Red checks with every move, and the position stands for the third time. Who wins?
    answer: Black.
    standing: stated
    rules: [repetition]
    position: 3k5/R8/9/9/9/9/9/9/9/5K3 w - - 0 1
    play: Ra10 Kd9 Ra9 Kd10 Ra10 Kd9 Ra9 Kd10
    expect:
      result: 0-1

  - id: quiet_repetition_draws
    question: And without the checks?
    answer: It is a draw.
    standing: stated
    rules: [repetition]
    play: Ra2 Ra9 Ra1 Ra10 Ra2 Ra9 Ra1 Ra10
    expect:
      result: 1/2-1/2

figures:
  - { depth: 3, nodes: 79666, source: Fairy-Stockfish }
