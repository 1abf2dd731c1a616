rulings:
  - id: one
    superseded_by: two
    question: Who pours?
    conduct: true
  - id: two
    superseded_by: one
    question: Who pours?   # A real comment.
    answer: See ruling #3 of May
    conduct: true
  - id: three
    question: Is anybody in check?
    expect:
      in_check: no
