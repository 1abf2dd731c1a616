rulings:
  - id: four_openings
    question: Where may Black begin?
    answer: On the four squares that outflank a white disc.
    standing: stated
    rules: [outflanking]
    expect:
      moves: d3 c4 f5 e6
      illegal: { a1: outflanking, pass: passing }

  - id: every_row_turns
    question: A disc closes several rows. May the player choose among them?
    answer: No. All are turned.
    standing: stated
    rules: [outflanking]
    position: 8/8/8/8/8/p1p5/PP6/1Pp5 b
    play: a1
    expect:
      position: 8/8/8/8/8/p1p5/pp6/ppp5 w

  - id: no_chain
    question: Does a disc that has been turned outflank others?
    answer: No. Only the disc that is put down does.
    standing: stated
    rules: [outflanking]
    position: 8/8/8/8/8/1p6/1P6/1Pp5 b
    play: a1
    expect:
      position: 8/8/8/8/8/1p6/1P6/ppp5 w

  - id: row_ends_at_own_disc
    question: Does a row run on past the player's own disc?
    answer: No.
    standing: stated
    rules: [outflanking]
    position: 8/8/8/8/8/8/8/1PpPp3 b
    play: a1
    expect:
      position: 8/8/8/8/8/8/8/pppPp3 w

  - id: forced_pass
    question: What does a player do who can outflank nothing?
    answer: They pass.
    standing: stated
    rules: [passing]
    position: 8/8/8/8/8/8/8/Pp6 b
    expect:
      moves: pass

  - id: ends_before_the_board_is_full
    question: What if neither player can move, though squares are empty?
    answer: The game is over, and the discs are counted.
    standing: stated
    rules: [counting]
    position: 7P/8/8/8/8/8/8/pp6 w
    expect:
      result: 0-1
      moves: []

  - id: level_count
    question: What if both have as many discs?
    answer: It is a draw.
    standing: stated
    rules: [counting]
    position: 7P/8/8/8/8/8/8/p7 w
    expect:
      result: 1/2-1/2

  - id: wiped_out
    question: Can a game be over after nine discs?
    answer: Yes. White has none left.
    standing: stated
    rules: [counting]
    play: e6 f4 e3 f6 g5 d6 e7 f5 c5
    expect:
      result: 0-1

figures:
  - { depth: 7, nodes: 55092, source: Fairy-Stockfish }
