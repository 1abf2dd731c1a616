rulings:
  - id: opponent_places_the_stone
    question: Which moves has a seed?
    position: 2m2/5/2*2/5/S3M+5/5/2*2/5/5 w
    play: a1:a2@b2
    expect:
      position: 2m2/5/2*2/S4/4M+5/5/2*2/1O3/5 b a2 - 2+2

  - id: no_room_for_a_stone
    question: May a seed step where its stone has no square?
    position: 2m2/5/2*2/5/S3M+5/5/o1*2/1o3/o4 w
    expect:
      moves: e1-d1 e1-d2 e1-e2

  - id: resting_keeps_the_turn
    question: Who acts after a rest?
    position: 2m2/5/2*2/S4/4M+5/5/2*2/5/5 w a2 - 2+2
    play: rest
    expect:
      position: 2m2/5/2*2/S4/4M+5/5/2*2/5/5 w - - 1+2

  - id: tired_seed_stays
    question: May a tired seed move?
    position: 2m2/5/2*2/S4/4M+5/5/2*2/5/5 w a2 - 0+2
    expect:
      illegal: { a2:a3@a4: sowing }

  - id: explosion_spares_mages_and_stones
    question: What does a bomb take with it?
    position: 5/m4/ss*2/5/B3M+5/5/2*2/o4/5 w
    play: a1-a3
    expect:
      position: 5/m4/2*2/5/4M+5/5/2*2/o4/5 b - a3 2+2

  - id: hole_stops_a_slide
    question: May a bomb slide over the hole?
    position: m4/5/1B*2/5/4M+5/5/2*2/5/5 w
    expect:
      legal: b3-a3
      illegal: b3-d3

  - id: tags_travel_in_a_swap
    question: Does a seed stay tired when it is swapped, and does it claim the stone where it arrives?
    position: m4/4s/2*2/5/4M+5/5/2*2/5/4O w e4 - 2+2
    play: e1~e1
    expect:
      position: m4/4M/2*2/5/4s+5/5/2*2/5/4o b e1 - 2+3

  - id: hurrying
    question: Who moves after a player hurries?
    position: m4/5/2*2/5/4M+5/5/2*2/5/5 w - - 4+2
    play: hurry
    expect:
      position: m4/5/2*2/5/4M+5/5/2*2/5/5 w - - 1+2

  - id: guard_stays
    question: May a bomb that shields its mage move, even along the line?
    position: m3b/5/2*2/4B/4M+5/5/2*2/5/5 w
    expect:
      illegal: { e2-e3: guard_duty }
