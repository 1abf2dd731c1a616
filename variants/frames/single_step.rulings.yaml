overrules:
  en_passant: there is no double step
  en_passant_lapses: there is no double step
  en_passant_may_not_uncover: there is no double step
  idle_en_passant_square: there is no double step
  live_en_passant_square: there is no double step
