rulings:
  - id: twice
    question: Is e4 legal?
    expect:
      legal: e4
      legal: d4
