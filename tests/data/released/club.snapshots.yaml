snapshots:
  - name: opening
    position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR+1c1c1c1c/c1c1c1c1/1c1c1c1c/8/8/C1C1C1C1/1C1C1C1C/C1C1C1C1[] w KQkq - 0 1 deck=snare,rust,pole_vault,cutpurse,rust+catapult,catapult,objection,cutpurse,second_wind hand=objection,window_tax,catapult,second_wind,catapult+rust,window_tax,rust,pole_vault,snare seed=3 rolls=18"
    play: g1f3 pass
    moves: discard@catapult discard@objection discard@second_wind discard@window_tax pass second_wind window_tax
    perft: [7, 170]
