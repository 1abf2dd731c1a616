rulings:
  - id: mute
    expect:
      legal: e4
