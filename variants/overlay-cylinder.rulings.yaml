rulings:
  - id: jump_across_the_seam
    question: May a checker jump across the seam, rider and all?
    answer: Yes.
    standing: house
    rules: [checker_jump, carry]
    position: k7/8/8/8/8/N7/8/4K3+1c6/8/8/8/7c/C7/8/8 w - - 0 1
    play: a3xg5
    expect:
      position: k7/8/8/6N1/8/8/8/4K3+1c6/8/8/6C1/8/8/8/8 b - - 0 1

  - id: check_across_the_seam
    question: Does a rook give check round the back of the board?
    answer: Yes.
    standing: house
    rules: [rook_move, check]
    position: k7/8/8/8/8/8/8/1KN3r1+1c6/8/8/8/8/8/8/C7 w - - 0 1
    expect:
      in_check: [white]
