rulings:
  - id: blocked_horse
    question: Where can a horse go when a pawn stands in front of it?
    position: "white: Kh1 Hb1 b2; black: Kh8"
    expect: { legal: b1d2, illegal: b1a3 b1c3 }
  - id: gryphon_bends
    question: Does a gryphon slide on after its step?
    position: "white: Kh1 Ga1; black: Kh8 b5"
    expect: { legal: a1b2 a1h2 a1b5, illegal: a1b6 a1c3 }
  - id: rose_goes_round
    question: Can a rose reach the far side of its circle?
    position: "white: Kh1 Od1; black: Kh8"
    expect: { legal: d1f2 d1g4 d1f6 d1d7, illegal: d1h3 }
  - id: rogue_checks_its_mover
    question: May White move a rogue next to either king, or capture one?
    position: "white: Kh1 Ra6 Xf3 Xf6; black: Kh8"
    expect: { legal: f3e3 a6f6 f6g7, illegal: f3g2 }
