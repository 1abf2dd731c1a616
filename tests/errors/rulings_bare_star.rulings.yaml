rulings:
  - id: star
    question: Does the game go on?
    expect:
      result: *
