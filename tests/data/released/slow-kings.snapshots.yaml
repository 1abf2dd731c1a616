snapshots:
  - name: opening
    play: f6-e5
    moves: a3-b4 c3-b4 c3-d4 e3-d4 e3-f4 g3-f4 g3-h4
    perft: [7, 40, 184, 860]
