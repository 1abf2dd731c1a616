rulings:
  - id: reach
    question: May a pawn go three squares?
    answer: "e2e5 is not legal: the white pawn on e2 has no way to e5. A pawn steps forward onto an empty square, and captures one square diagonally forward."
    standing: house
    rules: pawn_move
    expect:
      illegal: { e2e5: pawn_move }
