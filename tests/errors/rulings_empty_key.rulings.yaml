rulings:
  - id: blank
    question: Which moves are there?
    expect:
      moves:
