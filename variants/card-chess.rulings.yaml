rulings:
  - id: stalemate_by_card
    question: May a card that acts once leave the opponent stalemated?
    answer: Yes. In chess that is no loss.
    standing: house
    rules: [no_win_by_card, elbow]
    position: "white: Kf7 Bb1 a4; black: Kh8 b4; hand=elbow+-"
    play: elbow@b4
    expect:
      result: 1/2-1/2

  - id: no_mate_by_card
    question: May it give mate?
    answer: No.
    standing: house
    rules: [no_win_by_card, back_stairs]
    position: "white: Kh1 Rd4; black: Kh8 g7 h7; hand=back_stairs+-"
    expect:
      legal: back_stairs@d4@a1
      illegal: { back_stairs@d4@a8: no_win_by_card }

  - id: pawn_at_home
    question: How does a pawn move that a card has taken back to its first rank?
    answer: One square, as from any rank but the second.
    standing: house
    rules: [cold_feet]
    position: "white: Kh1 e2; black: Kh8; hand=cold_feet+-"
    play: cold_feet@e2 Kg8
    expect:
      legal: e1e2
      illegal: e1e3
