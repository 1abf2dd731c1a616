rulings:
  - id: tenth_rank
    question: How are moves to the tenth rank written?
    position: k11/11P/12/12/12/12/12/12/12/K11 w
    play: l10=Q
    expect:
      in_check: [black]
      moves: a10a9 a10b9

figures:
  - { depth: 3, nodes: 52348, source: Fairy-Stockfish }
