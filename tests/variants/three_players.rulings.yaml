rulings:
  - id: third_player_has_a_turn
    question: Who moves after Blue, and which way?
    play: c1-c2 c5-c4
    expect:
      moves: a3-b3 a4-b4
      position: 3r1/(gR)1r2/(gR)4/2R2/3R1 g

  - id: either_enemy_is_prey
    question: Whom may Green capture?
    position: 5/2r2/1(gR)3/2R2/5 g
    expect:
      moves: b3-c2 b3-c3 b3-c4

  - id: third_player_wins
    question: What is the result when Green reaches the e-file?
    position: 2r2/5/3(gR)1/5/2R2 g
    play: d3-e3
    expect:
      result: 0-0-1

  - id: one_loser_two_winners
    question: What is the result when Blue has no piece left to move?
    position: 5/5/(gR)4/5/2R2 b
    expect:
      result: 1-0-1
