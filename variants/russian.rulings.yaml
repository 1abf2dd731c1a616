format: 1
rulings: []
