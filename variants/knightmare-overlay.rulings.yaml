# All of these are house rulings, model-labelled.
rulings:
  # Turns and windows

  - id: no_cards_no_windows
    question: With hands of no cards, does anybody have to pass?
    answer: No. The game is Overlay, move for move.
    standing: house
    rules: [windows]
    options: { hand_size: 0 }
    position: start deck=keyhole+stamp
    play: g3
    expect:
      legal: f6-e5
      illegal: pass

  - id: window_opens_for_any_card
    question: Must a player pass who holds no card that could answer?
    answer: Yes, so that the pause gives nothing away.
    standing: house
    rules: [windows]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=-+cold_feet"
    play: a3
    expect:
      moves: pass

  - id: after_move_window
    question: What can the mover do once the move has been let pass?
    answer: Play a card that comes after the move, discard, or pass.
    standing: house
    rules: [windows]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=cold_feet,keyhole+cold_feet"
    play: a3 pass
    expect:
      moves: discard@cold_feet discard@keyhole keyhole pass

  - id: one_card_on_your_turn
    question: May a player who has played a card before the move play or discard another after it?
    answer: No. The turn ends with the move.
    standing: house
    rules: [windows]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=crab_walk,keyhole+-"
    play: crab_walk a3
    expect:
      legal: Kg8
      illegal: keyhole discard@keyhole

  - id: hand_is_refilled_at_once
    question: When is a card replaced?
    answer: At once, from the top of the deck.
    standing: house
    rules: [drawing]
    options: { hand_size: 1 }
    position: "white: Kh1 Ca1 a3; black: Kh8 Cb8; deck=keyhole,stamp+- hand=cold_feet+-"
    play: cold_feet@a3
    expect:
      position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; black to move; clock 1; deck=stamp+- hand=keyhole+- spent=cold_feet+-"

  - id: clock_counts_turns
    question: Do passes count toward the hundred plies?
    answer: No, and a capture leaves the count at 0 when its turn ends.
    standing: house
    rules: [turn_end]
    position: "white: Kh1 Ca1 Ra2; black: Kh8 Cb8 a7; clock 40; hand=stamp+stamp"
    play: Rxa7 pass pass
    expect:
      position: "white: Kh1 Ca1 Ra7 pocket empty; black: Kh8 Cb8 pocket p; black to move; hand=stamp+stamp"

  - id: en_passant_outlasts_windows
    question: Do the passes after a double step end en passant?
    answer: No, nor does a card before the move.
    standing: house
    rules: [en_passant]
    position: "white: Kh1 Ca1 e2; black: Kh8 Cb8 d4; hand=stamp+keyhole"
    play: e4 pass pass keyhole pass
    expect:
      legal: d4e3

  - id: repetition_includes_cards
    question: Is it a repetition if the board has stood three times, but a card was discarded on the way?
    answer: No.
    standing: house
    rules: [repetition]
    position: "white: Kh1 Ca1; black: Kh8 Cb8; hand=stamp+-"
    play: Kg1 pass Kg8 pass Kh1 discard@stamp Kh8 Kg1 Kg8 Kh1 Kh8
    expect:
      result: "*"

  # Safety

  - id: escape_by_card
    question: A player is mated on the board, but holds a card that would help. Is the game over?
    answer: No. They must play it.
    standing: house
    rules: [king_safety, body_double]
    position: "white: Ca1 g2 h2 Kh1; black: Cb8 Re1 Kh8; hand=body_double+-"
    expect:
      moves: body_double@Pg2 body_double@Ph2
      result: "*"

  - id: unsafe_move_then_card
    question: May a player leave their king in check, and then end the check with a card?
    answer: Yes, and then they must.
    standing: house
    rules: [king_safety, frostbite]
    position: "white: Ca1 g2 h2 Kh1; black: Cb8 Re1 Kh8; hand=frostbite+-"
    play: g3
    expect:
      legal: frostbite@e1
      illegal:
        pass: king_safety
        discard@frostbite: king_safety

  - id: no_escape_by_discard
    question: Can a mated player go on by discarding, in the hope of a better card?
    answer: No.
    standing: house
    rules: [king_safety]
    position: "white: Ca1 g2 h2 Kh1; black: Cb8 Re1 Kh8; deck=body_double+- hand=stamp+-"
    expect:
      result: 0-1

  - id: answer_sends_the_turn_back
    question: An answer cancels the card on which the mover's safety rested. What then?
    answer: The board goes back to the start of the turn. Both cards stay spent, and the player moves again.
    standing: house
    rules: [starting_again, objection]
    position: "white: Kh1 Ca1 a2; black: Cb8 Rh5 Kg8; hand=frostbite+objection"
    play: a3 pass frostbite@h5 objection
    expect:
      moves: h1g1 h1g2
      in_check: [white]

  - id: one_shot_card_cannot_mate
    question: May a card that acts once give mate?
    answer: No. The same card may give a check that can be answered.
    standing: house
    rules: [no_win_by_card, back_stairs]
    position: "white: Kh1 Ca1 Rd4; black: Kh8 Cb8 g7 h7; hand=back_stairs+-"
    expect:
      legal: back_stairs@d4@a1
      illegal:
        back_stairs@d4@a8: no_win_by_card

  - id: granted_move_cannot_mate
    question: May the extra move that a card gives be mate?
    answer: No.
    standing: house
    rules: [no_win_by_card, stolen_hour]
    position: "white: Kh1 Ca1 Rd4; black: Kh8 Cb8 g7 h7; hand=stolen_hour+-"
    play: Re4 stolen_hour
    expect:
      legal: Re7
      illegal:
        e4e8: no_win_by_card

  - id: card_cannot_take_last_checker
    question: May a card capture the last enemy checker?
    answer: No.
    standing: house
    rules: [no_win_by_card, stamp]
    position: "white: Kh1 Ca1 Nb8; black: Kh8 Cb8; hand=stamp+-"
    expect:
      illegal:
        stamp@Cb8: no_win_by_card

  - id: loser_gets_a_window
    question: The last checker is taken, and its owner holds a card. Is the game over?
    answer: Not until they have had their window.
    standing: house
    rules: [last_checker]
    position: "white: Kh1 Cc3; black: Kh8 Cd4 Nc6; hand=-+stamp"
    play: c3xe5
    expect:
      moves: pass
      result: "*"

  - id: loser_passes
    question: And when they pass?
    answer: They have lost.
    standing: house
    rules: [last_checker]
    position: "white: Kh1 Cc3; black: Kh8 Cd4 Nc6; hand=-+stamp"
    play: c3xe5 pass
    expect:
      result: 1-0

  # Forced jumps

  - id: forced_jump_bars_instead
    question: May a player who must jump play a card in place of the move?
    answer: No, but they may play one before it.
    standing: house
    rules: [forced_jump]
    position: "white: Kh1 Ca1 Cc3 e3; black: Kh8 Cb8 Cd4; hand=cold_feet,keyhole+-"
    expect:
      moves: c3xe5 keyhole
      illegal:
        cold_feet@Pe3: forced_jump

  - id: jump_is_worked_out_afresh
    question: A card before the move frees a checker that has a jump. Is that jump forced?
    answer: Yes.
    standing: house
    rules: [forced_jump, small_print]
    position: "white: Kh1 Ca1 Cc3 e3 Nc3; black: Kh8 Cb8 Cd4; in_force=dead_weight:b hand=small_print+-"
    play: small_print@dead_weight
    expect:
      moves: c3xe5

  - id: forbidden_jump_suspends_no_check
    question: An attacker has a jump, but a card forbids it. Is the attack check?
    answer: Yes. A jump that a card forbids is not owed.
    standing: house
    rules: [dead_weight, check]
    position: "white: Kh1 Ca1 Cc3 Nc3 Rh4; black: Kh8 Cb8 Cd4; black to move; in_force=dead_weight:b hand=-+-"
    expect:
      in_check: [black]

  - id: jump_before_compulsion
    question: A card compels a king move, and a jump is forced. Which is played?
    answer: The jump.
    standing: house
    rules: [forced_jump, royal_progress]
    position: "white: Kh1 Ca1 Cc3 e3; black: Kh8 Cb8 Cd4; in_force=royal_progress:b hand=-+-"
    expect:
      moves: c3xe5

  - id: no_spending_to_make_a_jump_safe
    question: The only jump would expose the king, but a card in hand could mend that. Is it forced?
    answer: No. Cards in hand make no jump safe.
    standing: house
    rules: [forced_jump]
    position: "white: Ca1 Ke1 Ce3 Ne3 a2; black: Kh8 Cb8 Cd4 Re8; hand=frostbite+-"
    expect:
      legal: a3 e3xc5

  - id: second_move_needs_to_exist
    question: May Second Wind be played when the second move would have to be a jump?
    answer: No. A card that demands another move is unplayable when there is none.
    standing: house
    rules: [second_wind, forced_jump]
    position: "white: Kh1 Ca1 Cc3 e2; black: Kh8 Cb8 Ce5; hand=second_wind+-"
    play: c3-d4
    expect:
      legal: pass
      illegal:
        second_wind: king_safety

  # The court deck

  - id: changing_guard
    question: Do the checkers go along when a rook and a knight are swapped?
    answer: No. Swapping does not carry.
    standing: house
    rules: [changing_guard]
    position: "white: Kh1 Ca1 Ra1 Nd4; black: Kh8 Cb8; hand=changing_guard+-"
    play: changing_guard@a1@d4
    expect:
      position: "white: Kh1 Ca1 Na1 Rd4; black: Kh8 Cb8; black to move; clock 1; spent=changing_guard+-"

  - id: body_double
    question: Is a pawn that is swapped onto its last rank promoted?
    answer: Yes.
    standing: house
    rules: [body_double, promotion]
    position: "white: Ca1 Kd8 d7; black: Kh8 Cb8; hand=body_double+-"
    play: body_double@d7=N
    expect:
      position: "white: Ca1 Kd7 Nd8; black: Kh8 Cb8; black to move; clock 0; spent=body_double+-"

  - id: crossed_orders
    question: May Crossed Orders swap an enemy bishop onto a square from which it checks the player?
    answer: No. The turn must end safely.
    standing: house
    rules: [crossed_orders]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8 Bc8 Nd5 Nb5; hand=crossed_orders+-"
    play: a3
    expect:
      legal: crossed_orders@c8@b5
      illegal:
        crossed_orders@Bc8@Nd5: king_safety

  - id: pole_vault
    question: Does a vaulting rook carry its checker?
    answer: Yes. A card that moves a piece carries.
    standing: house
    rules: [pole_vault, carry]
    position: "white: Kh1 Ca1 Ra1; black: Kh8 Cb8; hand=pole_vault+-"
    play: pole_vault@a1@b3
    expect:
      position: "white: Kh1 Rb3 Cb3; black: Kh8 Cb8; black to move; clock 1; spent=pole_vault+-"

  - id: cold_feet
    question: May a pawn step back to its first rank?
    answer: Yes.
    standing: house
    rules: [cold_feet]
    position: "white: Kh1 Ca1 e2; black: Kh8 Cb8; hand=cold_feet+-"
    play: cold_feet@e2
    expect:
      position: "white: Kh1 Ca1 e1; black: Kh8 Cb8; black to move; clock 1; spent=cold_feet+-"

  - id: crab_walk
    question: Does a pawn capture sideways under Crab Walk?
    answer: No. It only steps so.
    standing: house
    rules: [crab_walk]
    position: "white: Kh1 Ca1 e4; black: Kh8 Cb8 d4; hand=crab_walk+-"
    play: crab_walk
    expect:
      legal: e4f4 e4e5
      illegal: e4d4

  - id: riding_lessons
    question: Does a bishop give check like a knight under Riding Lessons?
    answer: Yes. Check is worked out with the cards in force.
    standing: house
    rules: [riding_lessons]
    position: "white: Kh1 Ca1 Bf7 a2; black: Kh8 Cb8; hand=riding_lessons+-"
    play: a3 riding_lessons
    expect:
      in_check: [black]

  - id: slow_advance
    question: May one pawn take several of the steps, and may the player stop early?
    answer: Yes to both, after the first step.
    standing: house
    rules: [slow_advance]
    position: "white: Kh1 Ca1 e2; black: Kh8 Cb8; hand=slow_advance+-"
    play: slow_advance advance@e2 advance@e3
    expect:
      moves: advance@Pe4 halt

  - id: shoulder_charge
    question: Does the chessman that is pushed carry its checker?
    answer: Yes.
    standing: house
    rules: [shoulder_charge]
    position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8 Rd5 Cd5; hand=shoulder_charge+-"
    play: shoulder_charge@d4
    expect:
      position: "white: Kh1 Ca1 Nd5; black: Kh8 Cb8 Rd6 Cd6; black to move; clock 1; spent=shoulder_charge+-"

  - id: homesick
    question: Does a knight that is sent home take its checker?
    answer: No. Placing does not carry.
    standing: house
    rules: [homesick]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8 Nd4 Cd4; hand=homesick+-"
    play: a3 homesick@d4@c8
    expect:
      position: "white: Kh1 Ca1 a3; black: Kh8 Cb8 Nc8 Cd4; black to move; clock 1; spent=homesick+-"

  - id: back_stairs
    question: Is a corner with only a checker on it empty, for Back Stairs?
    answer: Yes.
    standing: house
    rules: [back_stairs]
    position: "white: Kh1 Ca1 Rd4; black: Kh8 Cb8; hand=back_stairs+-"
    play: back_stairs@d4@a1
    expect:
      position: "white: Kh1 Ca1 Ra1; black: Kh8 Cb8; black to move; clock 1; spent=back_stairs+-"

  - id: catapult
    question: Must the knight be placed once the die is rolled?
    answer: No. The card stays spent.
    standing: house
    rules: [catapult]
    position: "white: Kh1 Ca1 Nb1; black: Kh8 Cb8; hand=catapult+- seed=1"
    play: catapult
    expect:
      legal: touch_down@b1@e4 misfire
      illegal: touch_down@b1@e5

  - id: second_thoughts
    question: After Second Thoughts, may another piece go to the same square?
    answer: No.
    standing: house
    rules: [second_thoughts]
    position: "white: Kh1 Ca1 Nb1 c2; black: Kh8 Cb8; hand=-+second_thoughts"
    play: Nc3 second_thoughts@c3
    expect:
      legal: Na3
      illegal:
        b1c3: second_thoughts
        c2c3: second_thoughts

  - id: loose_cobble
    question: Who chooses the piece when Loose Cobble trips a pawn onto its last rank?
    answer: The player of the card.
    standing: house
    rules: [loose_cobble, promotion]
    position: "white: Kh1 Ca1 d6; black: Kh8 Cb8; hand=-+loose_cobble"
    play: d7 loose_cobble@d7@d8=B
    expect:
      position: "white: Kh1 Ca1 Bd8; black: Kh8 Cb8; black to move; spent=-+loose_cobble"

  - id: parry
    question: After Parry, may the same capture be made again?
    answer: No, nor any other of a chessman.
    standing: house
    rules: [parry]
    position: "white: Kh1 Ca1 Ra2 Nc5; black: Kh8 Cb8 a7 b7; hand=-+parry"
    play: Rxa7 parry
    expect:
      legal: Ra6
      illegal:
        a2a7: parry
        c5b7: parry

  - id: elbow
    question: Can a pawn that Sharp Elbow took come back?
    answer: Yes. It is captured, not dead.
    standing: house
    rules: [elbow, captives]
    position: "white: Kh1 Ca1 e4; black: Kh8 Cb8 d4; hand=elbow+-"
    play: elbow@d4
    expect:
      position: "white: Kh1 Ca1 e4; black: Kh8 Cb8 pocket p; black to move; clock 0; spent=elbow+-"

  - id: powder_keg
    question: Does the explosion take checkers, or kings?
    answer: No. And the chessmen are dead, not captured.
    standing: house
    rules: [powder_keg]
    position: "white: Ca1 Kg1 g2; black: Kh8 Cb8 Qg3 Cg3; hand=powder_keg+-"
    play: powder_keg@g2
    expect:
      position: "white: Ca1 Kg1; black: Kh8 Cb8 Cg3; black to move; clock 1; spent=powder_keg+-"

  - id: frostbite
    question: May a frozen chessman be carried?
    answer: Yes. A piece that may not move can still ride.
    standing: house
    rules: [frostbite]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8 Nd6 Cd6; hand=frostbite+-"
    play: a3 frostbite@d6
    expect:
      legal: d6-e5
      illegal:
        d6e4: frostbite

  - id: safe_conduct
    question: Can a card capture a chessman that has Safe Conduct?
    answer: No. A lasting card comes before one that acts once.
    standing: house
    rules: [safe_conduct, elbow]
    position: "white: Kh1 Ca1 e3; black: Kh8 Cb8 d4 Re8; hand=safe_conduct+elbow"
    play: e4 pass safe_conduct@e4 pass
    expect:
      illegal:
        e8e4: safe_conduct
        elbow@e4: elbow

  - id: spring_thaw
    question: Does Spring Thaw free a chessman that was frozen before it?
    answer: Yes. Of two lasting cards the later wins.
    standing: house
    rules: [spring_thaw, frostbite]
    position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8; frozen=d4 in_force=frostbite:b,spring_thaw:w hand=-+-"
    expect:
      legal: Nf5

  - id: frost_after_thaw
    question: And one that is frozen after it?
    answer: No.
    standing: house
    rules: [spring_thaw, frostbite]
    position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8; frozen=d4 in_force=spring_thaw:w,frostbite:b hand=-+-"
    expect:
      illegal:
        d4f5: frostbite

  - id: short_leash
    question: Does a leashed rook give check from three squares away?
    answer: No.
    standing: house
    rules: [short_leash]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8 Rh4; leashed=h4 in_force=short_leash:w hand=-+-"
    expect:
      in_check: []
      legal: a3
      illegal:
        h1h2: king_safety

  - id: keyhole
    question: When does a card that lasts five turns lapse?
    answer: As the fifth move after it is made, whoever makes it.
    standing: house
    rules: [keyhole, lasting_cards]
    position: "white: Kh1 Ca1; black: Kh8 Cb8; hand=keyhole+-"
    play: keyhole Kg1 Kg8 Kf1 Kf8 Ke1
    expect:
      position: "white: Ca1 Ke1; black: Cb8 Kf8; black to move; clock 5; move_number 3; spent=keyhole+-"

  - id: cutpurse
    question: May the player use the card that Cutpurse takes?
    answer: Yes, from the next turn on.
    standing: house
    rules: [cutpurse]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=cutpurse+cold_feet"
    play: a3 pass cutpurse pass Kg8 pass
    expect:
      legal: cold_feet@a3

  - id: clean_slate
    question: Does Clean Slate discard the card that was drawn in its place?
    answer: Yes.
    standing: house
    rules: [clean_slate]
    options: { hand_size: 1 }
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; deck=stamp,bronco+- hand=clean_slate+-"
    play: a3 clean_slate
    expect:
      position: "white: Kh1 Ca1 a3; black: Kh8 Cb8; black to move; clock 1; hand=bronco+- spent=stamp,clean_slate+-"

  - id: rag_and_bone
    question: Which spent cards can Rag and Bone bring back?
    answer: Those that cost 4 or less.
    standing: house
    rules: [rag_and_bone]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=rag_and_bone+- spent=stamp,pole_vault+-"
    play: a3
    expect:
      legal: rag_and_bone@pole_vault
      illegal: rag_and_bone@stamp

  - id: window_tax
    question: Who picks the card that Window Tax costs?
    answer: The opponent, in a step of their own.
    standing: house
    rules: [window_tax]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=window_tax+stamp,snare"
    play: a3 pass window_tax
    expect:
      moves: pay@snare pay@stamp

  - id: second_wind
    question: May the pawn that has just moved move again, and capture?
    answer: Yes.
    standing: house
    rules: [second_wind]
    position: "white: Kh1 Ca1 e2 Nb1; black: Kh8 Cb8 d5; hand=second_wind+-"
    play: e4 second_wind
    expect:
      moves: e4d5 e4e5

  - id: stolen_hour
    question: After a check, may the extra move take the king?
    answer: No.
    standing: house
    rules: [stolen_hour, kings_stay]
    position: "white: Kh1 Ca1 Ra2; black: Kh8 Cb8 a7; hand=stolen_hour+-"
    play: Rh2 stolen_hour
    expect:
      legal: Rh3
      illegal: h2h8

  - id: fresh_levy
    question: May a pawn that has come back step two squares?
    answer: Yes. It stands on its second rank.
    standing: house
    rules: [fresh_levy]
    position: "white: Kh1 Ca1 pocket P; black: Kh8 Cb8; hand=fresh_levy+-"
    play: fresh_levy@c2 Kg8
    expect:
      legal: c4

  - id: ransom_paid
    question: May a rook that has come back castle?
    answer: No.
    standing: house
    rules: [ransom_paid]
    position: "white: Ca1 Ke1 pocket R; black: Cb8 Kg8; hand=ransom_paid+-"
    play: ransom_paid=R@h1 Kg7
    expect:
      legal: Rh2
      illegal: O-O

  - id: spurs
    question: Where must a pawn stand to win its spurs?
    answer: On the fifth rank or beyond.
    standing: house
    rules: [spurs]
    position: "white: Kh1 Ca1 e4 d4; black: Kh8 Cb8; hand=spurs+-"
    play: e5
    expect:
      legal: spurs@e5
      illegal: spurs@d4

  - id: new_calling
    question: May a knight that has become a bishop move as one in the same turn?
    answer: Yes.
    standing: house
    rules: [new_calling]
    position: "white: Kh1 Ca1 Nb1; black: Kh8 Cb8; hand=new_calling+-"
    play: new_calling@b1
    expect:
      legal: Bf5
      illegal: b1c3

  - id: better_wages
    question: Which way does a pawn go that has changed sides?
    answer: Forward for its new owner.
    standing: house
    rules: [better_wages]
    position: "white: Kh1 Ca1; black: Kh8 Cb8 d4; hand=better_wages+-"
    play: better_wages@d4 Kg8
    expect:
      legal: d5

  - id: garden_wall
    question: Does a wall stop a check? Does it stop a knight?
    answer: It stops a slide, and so a check. A knight leaps over it.
    standing: house
    rules: [garden_wall]
    position: "white: Kh1 Ca1 Ng3; black: Kh8 Cb8 Rh5; wall=h1-h2,g3-g4 in_force=garden_wall:w hand=-+-"
    expect:
      in_check: []
      legal: Nf5 Kg1
      illegal:
        h1h2: garden_wall

  - id: mudflat
    question: May a chessman be carried into the mud?
    answer: Yes. Only its own moves are stopped.
    standing: house
    rules: [mudflat]
    position: "white: Kh1 Ca1 Rc3 Cc3 d3; black: Kh8 Cb8; mud=d4 in_force=mudflat:b hand=-+-"
    expect:
      legal: c3-d4
      illegal:
        d3d4: mudflat

  - id: snare
    question: Does a snare take a chessman that is carried onto it? And its checker?
    answer: It takes the chessman, and the checker stays.
    standing: house
    rules: [snare]
    position: "white: Kh1 Ca1; black: Kh8 Cb8 g5 Cg5; black to move; noose=f4 in_force=snare:w hand=-+-"
    play: g5-f4
    expect:
      position: "white: Kh1 Ca1; black: Kh8 Cb8 Cf4 pocket p; move_number 2; hand=-+-"

  - id: library_rules
    question: What do the rules do about a player who speaks under Library Rules?
    answer: Nothing. The card is declared, and the players enforce it.
    standing: house
    rules: [library_rules]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=library_rules+-"
    play: a3 library_rules
    expect:
      moves: b8-a7 b8-c7 h8g7 h8g8 h8h7

  - id: egg_timer
    question: Does Egg Timer outlast the move that it times?
    answer: No.
    standing: house
    rules: [egg_timer]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=egg_timer+-"
    play: a3 egg_timer Kg8
    expect:
      position: "white: Kh1 Ca1 a3; black: Cb8 Kg8; clock 2; move_number 2; spent=egg_timer+-"

  - id: objection
    question: A card in place of the move is cancelled. Has its player moved?
    answer: No. They move, with no further card.
    standing: house
    rules: [objection]
    position: "white: Kh1 Ca1 e3; black: Kh8 Cb8; hand=cold_feet,keyhole+objection"
    play: cold_feet@e3 objection
    expect:
      legal: e4
      illegal: keyhole

  - id: objection_to_an_answer
    question: May the mover cancel an answer?
    answer: Yes, with the one card of their turn. The move then stands.
    standing: house
    rules: [objection, second_thoughts]
    position: "white: Kh1 Ca1 Nb1; black: Kh8 Cb8; hand=objection+second_thoughts"
    play: Nc3 second_thoughts@c3 objection
    expect:
      position: "white: Kh1 Ca1 Nc3; black: Kh8 Cb8; black to move; clock 1; spent=objection+second_thoughts"

  - id: small_print
    question: What becomes of the knight when Small Print ends Free Lance?
    answer: It is dead, as if the card had run out.
    standing: house
    rules: [small_print, free_lance]
    position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8; hired=d4 in_force=free_lance:b hand=small_print+-"
    play: small_print@free_lance Kg1
    expect:
      position: "white: Ca1 Kg1; black: Kh8 Cb8; black to move; clock 1; spent=small_print+-"

  - id: royal_progress
    question: What if the king has no safe move under Royal Progress?
    answer: The card lies dormant, and any move will do.
    standing: house
    rules: [royal_progress]
    position: "white: Kh1 Ca1 Bg1 g2 h2; black: Kh8 Cb8; in_force=royal_progress:b hand=-+-"
    expect:
      legal: h3 a1-b2

  - id: foot_drill
    question: Two cards compel different moves. Which is obeyed?
    answer: The later.
    standing: house
    rules: [foot_drill, royal_progress]
    position: "white: Kh1 Ca1 e3; black: Kh8 Cb8; in_force=royal_progress:b,foot_drill:b hand=-+-"
    expect:
      moves: e3e4

  - id: free_lance
    question: Who moves the hired knight?
    answer: Whoever is to move, beginning with the opponent.
    standing: house
    rules: [free_lance]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=free_lance+-"
    play: a3 free_lance@d4 Nb5
    expect:
      legal: b5c7

  - id: lazy_susan
    question: Does a pawn still step forward under Lazy Susan?
    answer: No. Both sides' pawns go along the ranks, in opposite directions.
    standing: house
    rules: [lazy_susan]
    position: "white: Kh1 Ca1 e3; black: Kh8 Cb8 d6; hand=lazy_susan+-"
    play: e4 lazy_susan@h1
    expect:
      legal: d6c6
      illegal:
        d6d5: lazy_susan

  # The stack deck

  - id: change_horses
    question: Is a man crowned that is swapped onto its far rank?
    answer: Yes.
    standing: house
    rules: [change_horses, crowning]
    position: "white: Kh1 Ca1 Nd8 Dd8 Ne7 Ce7; black: Kh8 Cb8; hand=change_horses+-"
    play: change_horses@d8@e7
    expect:
      position: "white: Kh1 Ca1 Nd8 Dd8 Ne7 De7; black: Kh8 Cb8; black to move; clock 0; spent=change_horses+-"

  - id: glue_pot
    question: May a glued rook slide over a checker?
    answer: No.
    standing: house
    rules: [glue_pot]
    position: "white: Kh1 Ca1 Rc3 Cc3 Ce3; black: Kh8 Cb8; glued_top=c3 glued_base=c3 in_force=glue_pot:b hand=-+-"
    expect:
      legal: c3d3
      illegal:
        c3f3: glue_pot

  - id: tablecloth
    question: Does the chessman go with the checker that is pulled from under it?
    answer: No.
    standing: house
    rules: [tablecloth]
    position: "white: Kh1 Ca1; black: Kh8 Cb8 Nd6 Cd6; hand=tablecloth+-"
    play: tablecloth@d6@e6
    expect:
      position: "white: Kh1 Ca1; black: Kh8 Cb8 Nd6 Ce6; black to move; clock 1; spent=tablecloth+-"

  - id: dismount
    question: May the chessman that has dismounted make the move too?
    answer: Yes.
    standing: house
    rules: [dismount]
    position: "white: Kh1 Ca1 Na1; black: Kh8 Cb8; hand=dismount+-"
    play: dismount@a1@b1
    expect:
      legal: Nc3 a1-b2

  - id: thumb_a_lift
    question: May the checker carry its new rider off in the same turn?
    answer: Yes.
    standing: house
    rules: [thumb_a_lift]
    position: "white: Kh1 Ca1 Nb1; black: Kh8 Cb8; hand=thumb_a_lift+-"
    play: thumb_a_lift@b1@a1 a1-b2
    expect:
      position: "white: Kh1 Nb2 Cb2; black: Kh8 Cb8; black to move; clock 1; spent=thumb_a_lift+-"

  - id: dead_weight
    question: Can a checker under Dead Weight still be carried?
    answer: Yes.
    standing: house
    rules: [dead_weight]
    position: "white: Kh1 Ca1 Ra1; black: Kh8 Cb8; in_force=dead_weight:b hand=-+-"
    expect:
      legal: Ra2
      illegal:
        a1-b2: dead_weight

  - id: stamp
    question: Does the chessman stay when Stamp takes the checker under it?
    answer: Yes.
    standing: house
    rules: [stamp]
    position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8 Cd4; hand=stamp+-"
    play: stamp@d4
    expect:
      position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8 pocket c; black to move; clock 0; spent=stamp+-"

  - id: bronco
    question: Can Bronco throw off a knight that gives check?
    answer: Yes.
    standing: house
    rules: [bronco]
    position: "white: Kh1 Ca1 Cf2; black: Kh8 Cb8 Nf2; hand=bronco+-"
    play: bronco@f2
    expect:
      position: "white: Kh1 Ca1 Cf2; black: Kh8 Cb8 pocket n; black to move; clock 0; spent=bronco+-"

  - id: sedan_chair
    question: May the man that has just carried the queen be crowned by Sedan Chair?
    answer: Yes.
    standing: house
    rules: [sedan_chair]
    position: "white: Kh1 Ca1 Qd2 Cd2; black: Kh8 Cb8; hand=sedan_chair+-"
    play: d2-e3 sedan_chair@e3
    expect:
      position: "white: Kh1 Ca1 Qe3 De3; black: Kh8 Cb8; black to move; clock 0; spent=sedan_chair+-"

  - id: spare_wheel
    question: May the checker come back on a light square?
    answer: Yes.
    standing: house
    rules: [spare_wheel]
    position: "white: Kh1 Ca1 pocket C; black: Kh8 Cb8; hand=spare_wheel+-"
    play: spare_wheel@h1
    expect:
      position: "white: Kh1 Ca1 Ch1; black: Kh8 Cb8; black to move; clock 1; spent=spare_wheel+-"

  - id: thin_ice
    question: Can the pieces that fall through come back?
    answer: No. They are dead.
    standing: house
    rules: [thin_ice]
    position: "white: Kh1 Ca1; black: Kh8 Cb8 d4 Cd4; hand=thin_ice+-"
    play: thin_ice@d4
    expect:
      position: "white: Kh1 Ca1; black: Kh8 Cb8; black to move; clock 1; spent=thin_ice+-"

  # The second edition

  - id: after_you
    question: Does the checker under the rook go along when the rook swaps with its pawn?
    answer: No. And the rook may then make the move.
    standing: house
    rules: [after_you]
    position: "white: Kh1 Ca1 Rd1 Cd1 d2; black: Kh8 Cb8; hand=after_you+-"
    play: after_you@d2 Rd5
    expect:
      position: "white: Kh1 Ca1 Rd5 Cd1 d1; black: Kh8 Cb8; black to move; clock 1; spent=after_you+-"

  - id: do_si_do
    question: Do the two dancers take their checkers along?
    answer: No. Swapping does not carry.
    standing: house
    rules: [do_si_do]
    position: "white: Kh1 Ca1 Nd4 Cd4; black: Kh8 Cb8 Rd5; hand=do_si_do+-"
    play: do_si_do@d4@d5
    expect:
      position: "white: Kh1 Ca1 Nd5 Cd4; black: Kh8 Cb8 Rd4; black to move; clock 1; spent=do_si_do+-"

  - id: foreign_exchange
    question: May a knight be exchanged with a bishop, or with a knight that stands on a checker?
    answer: Only with the knight.
    standing: house
    rules: [foreign_exchange]
    position: "white: Kh1 Ca1 Nb1; black: Kh8 Cb8 Nd6 Cd6 Bc8; hand=foreign_exchange+-"
    expect:
      legal: foreign_exchange@b1@d6
      illegal:
        foreign_exchange@Nb1@Bc8: foreign_exchange

  - id: bolt_hole
    question: Does a king that bolts take its checker, and may it still castle with the other rook?
    answer: No to both.
    standing: house
    rules: [bolt_hole, castling_rights]
    position: "white: Ke1 Ce1 Ra1 Rh1; black: Cb8 Kg8; may_castle KQ; hand=bolt_hole+-"
    play: bolt_hole@a1
    expect:
      position: "white: Ka1 Ce1 Re1 Rh1; black: Cb8 Kg8; black to move; clock 1; spent=bolt_hole+-"

  - id: bolt_hole_in_check
    question: May a king bolt from a threat that is no check, because the attacker owes a jump?
    answer: Yes, since it is not in check.
    standing: house
    rules: [bolt_hole, check]
    position: "white: Kh1 Ca1 Rb1 Cb4; black: Kh8 Cb8 Rh5 Ca5; hand=bolt_hole+-"
    expect:
      in_check: []
      legal: bolt_hole@b1

  - id: palace_intrigue
    question: May the enemy king be swapped into check?
    answer: Yes, if that is not mate. The checker under the queen stays.
    standing: house
    rules: [palace_intrigue]
    position: "white: Kh1 Ca1 Rd1 h2; black: Kh8 Cb8 Qd6 Cd6; hand=palace_intrigue+-"
    play: palace_intrigue@d6
    expect:
      in_check: [black]
      position: "white: Kh1 Ca1 Rd1 h2; black: Cb8 Kd6 Cd6 Qh8; black to move; clock 1; spent=palace_intrigue+-"

  - id: parting_shot
    question: Does a pawn that captures backward carry its checker?
    answer: Yes, as in any move.
    standing: house
    rules: [parting_shot, carry]
    position: "white: Kh1 Ca1 e5 Ce5; black: Kh8 Cb8 Nd4; hand=parting_shot+-"
    play: parting_shot e5d4
    expect:
      position: "white: Kh1 Ca1 d4 Cd4; black: Kh8 Cb8 pocket n; black to move; spent=parting_shot+- in_force=parting_shot:w:4"

  - id: bank_shot
    question: Does a bishop give check off the edge, where a checker stands?
    answer: Yes. A checker does not block a chessman.
    standing: house
    rules: [bank_shot]
    position: "white: Kh1 Ca1 Bc3 Ca5; black: Cb8 Kd8; black to move; in_force=bank_shot:w hand=-+-"
    expect:
      in_check: [black]

  - id: bank_shot_bounces_once
    question: May the bishop bounce twice, or off a chessman?
    answer: No.
    standing: house
    rules: [bank_shot]
    position: "white: Kh1 Ca1 Bc3 e1; black: Kg8 Cb8; in_force=bank_shot:w hand=-+-"
    expect:
      legal: c3d8
      illegal: c3h4 c3f2

  - id: cat_flap
    question: Does a rook that goes through a pawn pick up the checker under that pawn?
    answer: No. It carries only its own.
    standing: house
    rules: [cat_flap]
    position: "white: Kh1 Ca1 Ra1 a2 Ca2 Nb1; black: Kh8 Cb8 a7; in_force=cat_flap:w:1 hand=-+-"
    play: Rxa7
    expect:
      position: "white: Kh1 Ra7 Ca7 a2 Ca2 Nb1; black: Kh8 Cb8 pocket p; black to move; hand=-+-"

  - id: seven_league_boots
    question: May the king cross an attacked square in its boots, and does its checker come?
    answer: Yes to both.
    standing: house
    rules: [seven_league_boots, carry]
    position: "white: Kh1 Ca1 Ch1; black: Kh8 Cb8 Re8; hand=seven_league_boots+-"
    play: seven_league_boots@c1
    expect:
      position: "white: Ca1 Kc1 Cc1; black: Kh8 Cb8 Re8; black to move; clock 1; spent=seven_league_boots+-"

  - id: round_the_back
    question: Do the chessmen in between matter, and does the checker come round too?
    answer: They do not, and it does.
    standing: house
    rules: [round_the_back, carry]
    position: "white: Kh1 Ca1 Na3 Ca3 d3; black: Kh8 Cb8; hand=round_the_back+-"
    play: round_the_back@a3
    expect:
      position: "white: Kh1 Ca1 Nh3 Ch3 d3; black: Kh8 Cb8; black to move; clock 1; spent=round_the_back+-"

  - id: conga_line
    question: Two stacks dance. Does the follower bring its checker onto the square where the first checker was?
    answer: Yes. The first has gone by then.
    standing: house
    rules: [conga_line, carry]
    position: "white: Kh1 Ca1 Nd4 Cd4 c3 Cc3; black: Kh8 Cb8; hand=conga_line+-"
    play: conga_line@d4@d5@c3
    expect:
      position: "white: Kh1 Ca1 Nd5 Cd5 d4 Cd4; black: Kh8 Cb8; black to move; clock 1; spent=conga_line+-"

  - id: stampede
    question: What of a pawn that is blocked, and of one on a checker?
    answer: The first stays, and the second carries.
    standing: house
    rules: [stampede, carry]
    position: "white: Kh1 Ca1 b2 d2 Cd2 f2; black: Kh8 Cb8 Nf3; hand=stampede+-"
    play: stampede@2
    expect:
      position: "white: Kh1 Ca1 b3 d3 Cd3 f2; black: Kh8 Cb8 Nf3; black to move; clock 1; spent=stampede+-"

  - id: mighty_sneeze
    question: Is an enemy blown away with its checker? And one with a chessman behind it?
    answer: The first is. The second stays.
    standing: house
    rules: [mighty_sneeze, carry]
    position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8 Rd5 Cd5 Bc4 Nb4 Ne4; hand=mighty_sneeze+-"
    play: mighty_sneeze@d4
    expect:
      position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8 Rd6 Cd6 Bc4 Nb4 Nf4; black to move; clock 1; spent=mighty_sneeze+-"

  - id: lodestone
    question: Does a lone checker stand in the way of the pull, and does a drawn chessman bring its own?
    answer: A lone checker is passed over. The chessman brings its own.
    standing: house
    rules: [lodestone, carry]
    position: "white: Kh1 Ca1 Rd2 Cd4 Ng2; black: Kh8 Cb8 Nd7 Cd7; hand=lodestone+-"
    play: lodestone@d2
    expect:
      position: "white: Kh1 Ca1 Rd2 Cd4 Nf2; black: Kh8 Cb8 Nd6 Cd6; black to move; clock 1; spent=lodestone+-"

  - id: rally_round
    question: May a knight rally to block a check, and does its checker come?
    answer: It may. The checker stays.
    standing: house
    rules: [rally_round]
    position: "white: Kh1 Ca1 Nc3 Cc3; black: Kh8 Cb8 Rh5; hand=rally_round+-"
    play: rally_round@c3@h2
    expect:
      position: "white: Kh1 Ca1 Nh2 Cc3; black: Kh8 Cb8 Rh5; black to move; clock 1; spent=rally_round+-"

  - id: touch_move
    question: After Touch-Move, may the checker under the knight move instead?
    answer: No. The knight must, to another square.
    standing: house
    rules: [touch_move]
    position: "white: Kh1 Ca1 Na1; black: Kh8 Cb8; hand=-+touch_move"
    play: Nb3 touch_move@b3
    expect:
      moves: a1c2

  - id: touch_move_needs_another_move
    question: May Touch-Move be played on a pawn that had only that move?
    answer: No.
    standing: house
    rules: [touch_move]
    position: "white: Kh1 Ca1 a3; black: Kh8 Cb8; hand=-+touch_move"
    play: a4
    expect:
      moves: pass

  - id: slippery_slope
    question: A rook has captured, with a checker under it. What does Slippery Slope do?
    answer: Both slip back, and the capture stands.
    standing: house
    rules: [slippery_slope, carry]
    position: "white: Kh1 Ca1 Ra1; black: Kh8 Cb8 a7; hand=-+slippery_slope"
    play: Rxa7 slippery_slope@a7@a3
    expect:
      position: "white: Kh1 Ra3 Ca3; black: Kh8 Cb8 pocket p; black to move; spent=-+slippery_slope"

  - id: slippery_slope_needs_a_line
    question: Can a knight slip back?
    answer: No. It passes over no square.
    standing: house
    rules: [slippery_slope]
    position: "white: Kh1 Ca1 Nb1; black: Kh8 Cb8; hand=-+slippery_slope"
    play: Nc3
    expect:
      moves: pass

  - id: only_a_scratch
    question: Does the chessman that ducks take the checker on which it stood?
    answer: No. It is placed.
    standing: house
    rules: [only_a_scratch]
    position: "white: Kh1 Ca1 Rd1; black: Kh8 Cb8 Nd6 Cd6; hand=-+only_a_scratch"
    play: Rxd6 only_a_scratch=N@e7
    expect:
      position: "white: Kh1 Ca1 Rd6; black: Kh8 Cb8 Ne7 Cd6; black to move; spent=-+only_a_scratch"

  - id: last_laugh
    question: Is the checker that came with the captor taken too?
    answer: No. It stays.
    standing: house
    rules: [last_laugh]
    position: "white: Kh1 Ca1 Ra1; black: Kh8 Cb8 a7; hand=-+last_laugh"
    play: Rxa7 last_laugh@a7
    expect:
      position: "white: Kh1 Ca7 pocket R; black: Kh8 Cb8 pocket p; black to move; spent=-+last_laugh"

  - id: hit_and_run
    question: May the raider capture again, or leave by riding its checker?
    answer: No. It makes a quiet move of its own.
    standing: house
    rules: [hit_and_run]
    position: "white: Kh1 Ca1 Nc3 Cc3; black: Kh8 Cb8 d5 b6; hand=hit_and_run+-"
    play: Nxd5 hit_and_run@d5
    expect:
      legal: Nc3
      illegal:
        d5b6: hit_and_run
        d5-e6: hit_and_run

  - id: poet_laureate
    question: Is a move legal that was announced in prose?
    answer: Yes. The card is declared, and the players enforce it.
    standing: house
    rules: [poet_laureate]
    position: "white: Kh1 Ca1 a2; black: Kh8 Cb8; hand=poet_laureate+-"
    play: a3 poet_laureate
    expect:
      moves: b8-a7 b8-c7 h8g7 h8g8 h8h7

  - id: shell_game
    question: Is a man crowned that Shell Game puts on its far rank, under an enemy chessman?
    answer: Yes, and the chessman stays.
    standing: house
    rules: [shell_game, crowning]
    position: "white: Kh1 Ca1 Cc7; black: Kh8 Cb8 Nb8; hand=shell_game+-"
    play: shell_game@c7@b8
    expect:
      position: "white: Kh1 Ca1 Db8; black: Kh8 Nb8 Cc7; black to move; spent=shell_game+-"

  - id: stepping_stones
    question: May the chessman pass over a checker that carries an enemy, or go beyond the last checker?
    answer: It may pass, but must end on a checker.
    standing: house
    rules: [stepping_stones]
    position: "white: Kh1 Ca1 Nd2 Cd3 Cd4; black: Kh8 Cb8 Bd3; hand=stepping_stones+-"
    expect:
      legal: stepping_stones@d2@d4
      illegal: stepping_stones@Nd2@d5

  - id: ebb_tide
    question: Does a man that drifts back take its rider? Does one drift that has a checker behind it?
    answer: The rider goes along, of either side. The blocked man stays.
    standing: house
    rules: [ebb_tide, carry]
    position: "white: Kh1 Ca1 Nd4; black: Kh8 Cb8 Cd4 Cg5 Cg6; hand=ebb_tide+-"
    play: ebb_tide
    expect:
      position: "white: Kh1 Ca1 Nd5; black: Kh8 Cb8 Cd5 Cg5 Cg6; black to move; clock 1; spent=ebb_tide+-"

  - id: left_luggage
    question: The checker itself made the move, a jump, with a rider. May it be left behind?
    answer: Yes. The rider stays where they landed, and the capture stands.
    standing: house
    rules: [left_luggage]
    position: "white: Kh1 Ca1 Nc3 Cc3; black: Kh8 Cb8 Cd4; hand=-+left_luggage"
    play: c3xe5 left_luggage@e5
    expect:
      position: "white: Kh1 Ca1 Ne5 Cc3; black: Kh8 Cb8 pocket c; black to move; spent=-+left_luggage"

  # Cases that came of playing every two cards together

  - id: protected_to_the_last
    question: Safe Conduct has one turn left. May a card that takes the place of that move capture the chessman?
    answer: No. The turn is counted only after the card has acted.
    standing: house
    rules: [safe_conduct, elbow, lasting_cards]
    position: "white: Kh1 Ca1 e4; black: Kh8 Cb8 d4; sheltered=d4 in_force=safe_conduct:b:1 hand=elbow+-"
    expect:
      illegal: elbow@d4

  - id: snare_spares_the_protected
    question: A chessman with Safe Conduct steps on a snare that was set later. Is it captured?
    answer: No. The snare lies dormant for what cannot be captured, and stays set.
    standing: house
    rules: [snare, safe_conduct]
    position: "white: Kh1 Ca1 Qc1; black: Kh8 Cb8; sheltered=c1 noose=c5 in_force=safe_conduct:w,snare:b hand=-+-"
    play: Qc5 Kg8
    expect:
      legal: c5c6
