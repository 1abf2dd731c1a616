rulings:
  - id: capture_goes_to_the_partner
    question: White captures a knight on A. Who gets it?
    answer: Black on B, who is White's partner.
    standing: stated
    rules: [passing_on]
    position: 4k3/8/8/8/8/8/3n4/4K3[] w - - 0 1 | 4k3/8/8/8/8/8/8/4K3[] w - - 0 1
    play: A:Kxd2
    expect:
      position: 4k3/8/8/8/8/8/3K4/8[] b - - 0 1 | 4k3/8/8/8/8/8/8/4K3[n] w - - 0 1

  - id: blockable_mate_waits
    question: A check could be blocked, but the pocket is empty. Is it mate?
    answer: Not yet. The player waits for a piece.
    standing: house
    rules: [waiting]
    position: R5k1/5ppp/8/8/8/8/8/4K3[] b - - 0 1 | 4k3/8/8/8/8/8/8/4K3[] w - - 0 1
    expect:
      result: "*"
      moves: B:e1d1 B:e1d2 B:e1e2 B:e1f1 B:e1f2

  - id: blockable_mate_loses
    question: And if players may not wait?
    answer: Then it is mate.
    standing: house
    rules: [waiting]
    options: { mate: loses }
    position: R5k1/5ppp/8/8/8/8/8/4K3[] b - - 0 1 | 4k3/8/8/8/8/8/8/4K3[] w - - 0 1
    expect:
      result: 1-0
      moves: []

  - id: mate_on_b_counts_for_the_team
    question: White mates on B. Which team has won?
    answer: The second, to which White on B belongs.
    standing: stated
    rules: [waiting]
    position: 4k3/8/8/8/8/8/8/4K3[] w - - 0 1 | 6rk/5Npp/8/8/8/8/8/4K3[] b - - 0 1
    expect:
      result: 0-1
      moves: []

  - id: en_passant_outlasts_the_other_board
    question: Does a move on B end the chance to capture en passant on A?
    answer: No.
    standing: house
    rules: [en_passant]
    position: 4k3/8/8/3pP3/8/8/8/4K3[] w - d6 0 1 | 4k3/8/8/8/8/8/8/4K3[] w - - 0 1
    play: B:Kd1
    expect:
      legal: A:e5d6
