rulings:
  - id: turn_is_skipped
    question: Who moves once Green's stone is captured?
    play: b1-b2 a3-b3 d4-d3 b2-b3
    expect: { to_move: [blue], result: "*" }
  - id: rounds_go_on_without_the_first
    question: Is a round counted when the first player is out?
    play: b1-b2 a3-b2 d4-d3
    expect: { position: "4/3(bS)/1s2/4 g 2 1+0+0" }
  - id: stuck
    question: What can a player do whose stone has reached the far side?
    position: "S3/4/s3/3(bS) r"
    expect: { moves: drop_out }
  - id: last_one_wins
    question: Who wins when the other two are stuck?
    position: "S3/4/s3/3(bS) r"
    play: drop_out a2-b2 drop_out
    expect: { result: 0-1-0 }
