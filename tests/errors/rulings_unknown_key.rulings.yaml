rulings:
  - id: slip
    question: Is e4 legal?
    expect:
      leagl: e4
