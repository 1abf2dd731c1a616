overrules:
  lone_knight_cannot_win: the king can still walk to the centre

rulings:
  - id: centre_wins
    question: What happens when a king reaches e4?
    position: k7/8/8/8/8/4K3/8/8 w - - 0 1
    play: Ke4
    expect:
      result: 1-0
