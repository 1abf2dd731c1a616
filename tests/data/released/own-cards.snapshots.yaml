snapshots:
  - name: first_deal
    moves: a2a3 a2a4 a3-b4 b1a3 b1c3 b2b3 b2b4 c2c3 c2c4 c3-b4 c3-d4 catapult changing_guard@Ra1@Bc1 changing_guard@Ra1@Bf1 changing_guard@Ra1@Nb1 changing_guard@Ra1@Ng1 changing_guard@Rh1@Bc1 changing_guard@Rh1@Bf1 changing_guard@Rh1@Nb1 changing_guard@Rh1@Ng1 d2d3 d2d4 e2e3 e2e4 e3-d4 e3-f4 f2f3 f2f4 g1f3 g1h3 g2g3 g2g4 g3-f4 g3-h4 h2h3 h2h4
    perft: [36, 170]

  - name: later
    play: changing_guard@Rh1@Bf1 pass crab_walk pass e7e6 pass catapult misfire pass e6f6 pass do_si_do@Ng1 pass a2a3 loose_cobble@Pa3@a4 pass short_leash@Qd8 slow_advance advance@Pg7 advance@Pd7
    moves: advance@Pa7 advance@Pb7 advance@Pc7 advance@Pd6 advance@Pf6 advance@Pg6 advance@Ph7 halt
    perft: [8, 8]
