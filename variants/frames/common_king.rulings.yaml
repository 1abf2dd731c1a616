overrules:
  chess: its positions turn on check, or on how a chess game ends
