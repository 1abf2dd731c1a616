overrules:
  fifty_moves_draw: there is no fifty-move draw

rulings:
  - id: promoted_piece_is_a_pawn_again
    question: A promoted queen is captured. What goes into the pocket?
    answer: A pawn.
    standing: stated
    rules: [promotion_mark, pocketing]
    position: r7/7P/8/8/8/8/8/k1K5[] w - - 0 1
    play: h8=Q Rxh8
    expect:
      position: 7r/8/8/8/8/8/8/k1K5[p] w - - 0 2

  - id: drop_blocks_mate
    question: Is a back-rank check mate if the defender holds a knight?
    answer: No. It can be dropped in between.
    standing: stated
    rules: [dropping, checkmate]
    position: R5k1/5ppp/8/8/8/8/8/4K3[n] b - - 0 1
    expect:
      moves: N@b8 N@c8 N@d8 N@e8 N@f8

  - id: empty_pocket_is_mate
    question: And with an empty pocket?
    answer: Then it is mate.
    standing: stated
    rules: [checkmate]
    position: R5k1/5ppp/8/8/8/8/8/4K3[] b - - 0 1
    expect:
      result: 1-0

  - id: pocket_is_material
    question: Are bare kings a draw while one side holds a queen?
    answer: No.
    standing: stated
    rules: [dropping]
    position: 4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1
    expect:
      result: "*"

  - id: no_pawn_on_the_edge
    question: Where may a pawn be dropped?
    answer: Anywhere but on the first and last ranks.
    standing: stated
    rules: [dropping]
    position: 4k3/8/8/8/8/8/8/4K3[P] w - - 0 1
    expect:
      legal: P@a2 P@a7
      illegal: P@a1 P@a8

  - id: one_knight_in_a_pocket
    question: Only the kings are left, and a knight in a pocket. Is it a draw?
    answer: Yes.
    standing: stated
    rules: [too_few_pieces]
    position: 4k3/8/8/8/8/8/8/4K3[N] w - - 0 1
    expect:
      result: 1/2-1/2

  - id: one_pawn_in_a_pocket
    question: And with a pawn?
    answer: The game goes on.
    standing: stated
    rules: [too_few_pieces]
    position: 4k3/8/8/8/8/8/8/4K3[p] w - - 0 1
    expect:
      result: "*"

figures:
  - { depth: 4, nodes: 197281, source: python-chess }
