overrules:
  chess: its board and most of its pieces are others
