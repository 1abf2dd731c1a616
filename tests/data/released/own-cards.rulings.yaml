overrules:
  knightmare-overlay: resting is one more move in its positions
  overlay: the same
rulings:
  - id: first_deal
    question: What can White do with the first hand?
    answer: "Nobody is in check, and the game goes on."
    standing: house
    rules: check
    expect:
      moves: a2a3 a2a4 a3-b4 b1a3 b1c3 b2b3 b2b4 c2c3 c2c4 c3-b4 c3-d4 catapult changing_guard@Ra1@Bc1 changing_guard@Ra1@Bf1 changing_guard@Ra1@Nb1 changing_guard@Ra1@Ng1 changing_guard@Rh1@Bc1 changing_guard@Rh1@Bf1 changing_guard@Rh1@Nb1 changing_guard@Rh1@Ng1 d2d3 d2d4 e2e3 e2e4 e3-d4 e3-f4 f2f3 f2f4 g1f3 g1h3 g2g3 g2g4 g3-f4 g3-h4 h2h3 h2h4
      in_check: []
      result: "*"

  - id: after_some_cards
    question: And after some cards?
    answer: "Nobody is in check, and the game goes on."
    standing: house
    rules: check changing_guard crab_walk catapult do_si_do
    play: changing_guard@Rh1@Bf1 pass crab_walk pass e7e6 pass catapult misfire pass e6f6 pass do_si_do@Ng1 pass a2a3
    expect:
      moves: loose_cobble@Pa3@a2 loose_cobble@Pa3@a4 loose_cobble@Pa3@b3 loose_cobble@Pa3@b4 pass
      in_check: []
      result: "*"
      position: "rnbqkbnr/pppp1ppp/5p2/8/8/P7/1PPPPPPP/RNBQKRNB+1c1c1c1c/c1c3c1/1c1ccc1c/8/8/C1C1C1C1/1C1C1C1C/C1C1C1C1[] w Qkq - 4 3 dizzy=g1 stage=moved pause=on_move in_force=crab_walk:b:1,do_si_do:b:2 deck=change_horses,garden_wall,objection,better_wages,slow_advance,snare,keyhole,second_thoughts,glue_pot,leapfrog_race,dismount,stolen_hour,back_stairs,crab_walk,free_lance,homesick,rag_and_bone,fresh_levy,tablecloth,ransom_paid,dead_weight,parry,body_double,shoulder_charge,pole_vault,powder_keg,mudflat,crossed_orders,do_si_do,stamp,spurs,thumb_a_lift,riding_lessons,frostbite,bronco,spring_thaw,second_wind,safe_conduct,library_rules,loose_cobble,window_tax,lazy_susan,small_print,cutpurse,clean_slate,sedan_chair,foot_drill,new_calling+royal_progress,bronco,glue_pot,free_lance,back_stairs,second_wind,garden_wall,sedan_chair,elbow,lazy_susan,objection,mudflat,parry,ransom_paid,crossed_orders,spurs,cutpurse,frostbite,foot_drill,catapult,small_print,safe_conduct,thumb_a_lift,library_rules,stolen_hour,short_leash,powder_keg,spring_thaw,tablecloth,dismount,new_calling,riding_lessons,leapfrog_race,clean_slate,changing_guard,body_double,second_thoughts,spare_wheel,rag_and_bone,snare,pole_vault,window_tax,change_horses,dead_weight,shoulder_charge,better_wages,cold_feet,keyhole hand=elbow,cold_feet,spare_wheel,short_leash,royal_progress+fresh_levy,stamp,loose_cobble,homesick,slow_advance spent=changing_guard,catapult+crab_walk,do_si_do seed=1 rolls=109 turn_start=(rnbqkbnr/pppp1ppp/5p2/8/8/8/PPPPPPPP/RNBQKRNB+1c1c1c1c/c1c3c1/1c1ccc1c/8/8/C1C1C1C1/1C1C1C1C/C1C1C1C1[];may_castle=Qkq;clock=4;dizzy=g1;in_force=crab_walk:b:2,do_si_do:b:3) last_action=(rnbqkbnr/pppp1ppp/5p2/8/8/8/PPPPPPPP/RNBQKRNB+1c1c1c1c/c1c3c1/1c1ccc1c/8/8/C1C1C1C1/1C1C1C1C/C1C1C1C1[];may_castle=Qkq;clock=4;dizzy=g1;in_force=crab_walk:b:2,do_si_do:b:3)"
