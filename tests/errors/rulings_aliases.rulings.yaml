rulings:
  - id: &a many
    question: How many?
    play: [
      *a, *a, *a, *a, *a, *a, *a, *a, *a, *a,
      *a, *a, *a, *a, *a, *a, *a, *a, *a, *a,
      *a, *a, *a, *a, *a, *a, *a, *a, *a, *a,
      *a, *a, *a, *a, *a, *a, *a, *a, *a, *a,
      *a, *a, *a, *a, *a, *a, *a, *a, *a, *a,
      *a, *a, *a, *a, *a, *a, *a, *a, *a, *a,
    ]
