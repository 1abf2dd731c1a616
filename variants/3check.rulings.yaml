overrules:
  lone_knight_cannot_win: a knight can give check

rulings:
  - id: third_check_wins
    question: Does the third check win, though it is not mate?
    answer: Yes.
    standing: stated
    rules: [third_check]
    position: 4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1
    play: Ra8+
    expect:
      result: 1-0
      moves: []

  - id: checks_given
    question: A position says that White has given two checks. How many are left?
    answer: One.
    standing: stated
    rules: [third_check]
    position: 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0
    expect:
      position: 4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1

figures:
  - { depth: 4, nodes: 197281, source: python-chess }
