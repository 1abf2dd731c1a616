overrules:
  lone_knight_cannot_win: the king can still walk to the centre

rulings:
  - id: centre_wins
    question: Does a bare king win by reaching the centre?
    answer: Yes.
    standing: stated
    rules: [hill]
    position: k7/8/8/8/8/4K3/8/8 w - - 0 1
    play: Ke4
    expect:
      result: 1-0
      moves: []

  - id: centre_must_be_safe
    question: May a king step onto an attacked central square?
    answer: No.
    standing: stated
    rules: [king_safety]
    position: k3r3/8/8/8/8/3K4/8/8 w - - 0 1
    expect:
      legal: d3d4
      illegal: { d3e4: king_safety }

figures:
  - { depth: 4, nodes: 197281, source: python-chess }
