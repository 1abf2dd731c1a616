rulings:
  - id: the_first_moves
    question: How can the game begin?
    answer: With a step by one of the two marbles in front, or a hop by the one behind them.
    rules: [stepping, hopping]
    expect:
      moves: e2-e3 e2-f2 f1-f2 f1-g1 e1-e3 e1-g1

  - id: hops_may_turn
    question: May a chain of hops turn, and stop early?
    answer: Yes.
    rules: [hopping]
    position: "white: Mi3; green: Mi4 Mj6"
    expect:
      legal: i3-i5 i3-k7

  - id: the_opposite_tip_wins
    question: Where is white's goal?
    answer: At the far end of the point opposite.
    rules: [home]
    position: "white: Mm13 Mm12 Mk11"
    play: k11-l12
    expect:
      result: 1-0-0-0-0-0

  - id: the_blocked_drop_out
    question: What happens to a player with no move?
    answer: They drop out, and the turn passes them by.
    rules: [no_move]
    position: "white: Me1; black: Me2 Me3 Mf1 Mg1"
    play: drop_out
    expect:
      to_move: [black]
