rulings:
  - id: rider_becomes_an_archbishop
    question: May a carried pawn become an archbishop?
    answer: Yes.
    standing: house
    rules: [promotion, carry]
    position: 10/2P7/10/9k/10/10/10/K9+9c/2C7/10/10/10/10/10/10 w - - 0 1
    play: c7-d8=A
    expect:
      position: 3A6/10/10/9k/10/10/10/K9+3D5c/10/10/10/10/10/10/10 b - - 0 1
