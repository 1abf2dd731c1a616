overrules:
  stalemate_draw: a slip in the id
  checkmate_wins: ""

rulings:
  - id: idle
    question: What does this expect?
    expect: {}

  - id: idle
    question: Which rule is this?
    rules: [king_safty]
    options: { speed: fast }
    expect:
      illegal: { e2e5: no_such_rule }

  - id: overfull
    question: Is this refused, or played?
    play: e4
    expect:
      refused_by: one_king
