rulings:
  - id: carried_onto_the_hill
    question: Does a king win if a checker carries it to the centre?
    answer: Yes, even if the checker is the opponent's.
    standing: house
    rules: [hill, carry]
    position: k7/8/8/8/8/2K5/8/8+8/8/8/8/8/2d5/8/7C b - - 0 1
    play: c3-d4
    expect:
      result: 1-0
