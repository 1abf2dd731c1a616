rulings:
  - id: far_corner_counts
    question: Does the short diagonal in the far corner win?
    answer: Yes.
    standing: house
    rules: [full_diagonal]
    position: 8c1/10/8C1/10/10/10/10/10/10/10 w
    play: i8-j9
    expect:
      result: 1-0
