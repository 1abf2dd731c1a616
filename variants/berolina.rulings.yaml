overrules:
  chess: its positions rest on how pawns move

rulings:
  - id: pawns_move_diagonally
    question: Where can a pawn go from its second rank?
    answer: One or two squares along either diagonal.
    standing: stated
    rules: [pawn_move, double_step]
    expect:
      legal: e2c4 e2d3 e2f3 e2g4
      illegal: e2e3

  - id: en_passant_takes_the_runner
    question: Two pawns stand where a double step could have ended. Which is captured en passant?
    answer: The one that has just moved.
    standing: stated
    rules: [en_passant]
    position: 4k3/8/8/8/3Pp3/8/3P4/4K3 w - - 0 1
    play: d2f4 e4e3
    expect:
      position: 4k3/8/8/8/3P4/4p3/8/4K3 w - - 0 2

figures:
  - { depth: 4, nodes: 882717, source: Fairy-Stockfish }
