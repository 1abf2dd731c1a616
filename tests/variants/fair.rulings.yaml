rulings:
  - id: fence_stops_both_ways
    question: Does a fence stop a capture across the wrapped edge, from either side?
    position: "red: d1; blue: a2; fence=a2-d1 stall=-"
    expect:
      legal: d1-a1
      illegal: { d1-a2: strolling }
  - id: pear_lifts_the_ban
    question: Does the pear let only its eater step back?
    position: "red: b2; blue: d3; basket=pear+-"
    play: pear d3-c3
    expect:
      legal: b2-b1
  - id: ban_stays_for_the_other
    question: And the other player?
    position: "red: b2; blue: d3; basket=pear+-"
    play: pear
    expect:
      illegal: { d3-d4: strolling }
  - id: rain_pays_as_it_lapses
    question: When is the holder of the rain paid?
    position: "red: b2; blue: d3; basket=apple+-"
    play: apple bid@2
    expect:
      position: "red: b2; blue: d3; purse=5+2 stall=apple"
  - id: cashing_in_goes_through_every_copy
    question: Do two apples count twice?
    position: "red: b2; blue: d3; basket=apple,pear,apple+-"
    play: cash_in
    expect:
      position: "red: b2; blue: d3; blue to move; purse=4+0 stall=apple,pear,apple"
  - id: rewind_needs_a_memory
    question: What does a rewind bring back, and can it be done twice?
    position: "red: b2; blue: c3 d4; stall=-"
    play: b2-c3 rewind
    expect:
      position: "red: b2; blue: c3 d4; stall=-"
      illegal: rewind
