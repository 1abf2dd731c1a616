rulings:
  - id: kings_walk
    question: Where do two kings stand?
    answer: The game goes on.
    standing: house
    position: 7d/8/8/8/8/8/8/D7 w
    play: a1-b2 h8-g7
    expect:
      moves: b2-a1 b2-a3 b2-c1 b2-c3
      in_check: []
      result: "*"
      position: 8/6d1/8/8/8/8/1D6/8 w

  - id: blocked
    question: Who wins?
    answer: "The game is over: 0-1. A player with no legal move has lost."
    standing: house
    rules: no_move
    position: 1c6/C7/1c6/2c5/8/8/8/8 b
    play: c5-d4
    expect:
      moves: []
      in_check: []
      result: 0-1
      position: 1c6/C7/1c6/8/3c4/8/8/8 w
