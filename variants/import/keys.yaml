# The keys of Fairy-Stockfish's variants.ini, as of pyffish 0.0.90. The templates beside this file say what they mean.

# The bundled variants that an imported file may extend. It extends those from which it differs least.
parents:
  - [chess]
  - [no_castling]
  - [single_step]
  - [common_king]
  - [no_castling, common_king]
  - [single_step, common_king]
  - [drops]
  - [no_castling, drops]
  - [single_step, drops]
  - [crazyhouse]
  - [no_castling, crazyhouse]
  - [single_step, crazyhouse]
  - [3check]
  - [crazyhouse, 3check]
  - [antichess]
  - [atomic]
  - [gardner]
  - [fairy_shogi]
  - [fairy_xiangqi]

# Keys for the engine's search and for its front ends, which change no rule.
ignored: [variantTemplate, pieceToCharTable, pocketSize, pieceValueMg, pieceValueEg]

# With a piece's key after it, each of these is a key that says where that piece may go.
piece_regions: [mobilityRegionWhite, mobilityRegionBlack]

# A piece's key gives it a letter, which any other piece then loses. They take effect in this order.
#   takes_betza    the value may be `letter:Betza`
#   joins_with_e   the sets of pieces that it joins if its Betza has an `e`
pieces:
  - { key: pawn, betza: "fmWfceF" }
  - { key: knight, betza: "N" }
  - { key: bishop, betza: "B" }
  - { key: rook, betza: "R" }
  - { key: queen, betza: "Q" }
  - { key: fers, betza: "F" }
  - { key: alfil, betza: "A" }
  - { key: fersAlfil, betza: "FA" }
  - { key: silver, betza: "FfW" }
  - { key: aiwok, betza: "RNF" }
  - { key: bers, betza: "RF" }
  - { key: archbishop, betza: "BN" }
  - { key: chancellor, betza: "RN" }
  - { key: amazon, betza: "QN" }
  - { key: knibis, betza: "mNcB" }
  - { key: biskni, betza: "mBcN" }
  - { key: kniroo, betza: "mNcR" }
  - { key: rookni, betza: "mRcN" }
  - { key: shogiPawn, betza: "fW" }
  - { key: lance, betza: "fR" }
  - { key: shogiKnight, betza: "fN" }
  - { key: gold, betza: "WfF" }
  - { key: dragonHorse, betza: "BW" }
  - { key: clobber, betza: "cW" }
  - { key: breakthrough, betza: "fmWfF" }
  - { key: immobile }
  - { key: cannon, betza: "mRcpR" }
  - { key: janggiCannon, betza: "pR" }
  - { key: soldier, betza: "fsW" }
  - { key: horse, betza: "nN" }
  - { key: elephant, betza: "nA" }
  - { key: janggiElephant, betza: "nZ" }
  - { key: banner, betza: "RcpRnN" }
  - { key: wazir, betza: "W" }
  - { key: commoner, betza: "K" }
  - { key: centaur, betza: "KN" }
  - { key: customPiece1, takes_betza: true, joins_with_e: &passing [enPassantTypesWhite, enPassantTypesBlack] }
  - { key: customPiece2, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece3, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece4, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece5, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece6, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece7, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece8, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece9, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece10, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece11, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece12, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece13, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece14, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece15, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece16, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece17, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece18, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece19, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece20, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece21, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece22, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece23, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece24, takes_betza: true, joins_with_e: *passing }
  - { key: customPiece25, takes_betza: true, joins_with_e: *passing }
  - { key: king, betza: "K", takes_betza: true }

# The other keys, which take effect after the pieces and in this order. The templates know each by its name.
#   type       truth, number, rank, file, text, squares, piece, pieces, piece_to_piece, piece_to_number, or a word
#              among `values`. The templates get a piece as its key, and no piece or any piece as ""
#   default    as it would be written in the file, but a piece by its key. Without one: false, 0 or nothing
#   sets       keys that get the same value
#   derives    keys that get a value worked out from it
#   forgets    a piece that is taken out of the game leaves this set
#   internal   only built-in.ini may give it
keys:
  - { key: maxRank, type: rank, default: "8" }
  - { key: maxFile, type: file, default: "8" }
  - { key: startFen, type: text, default: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 }
  - { key: freeDrops, type: truth, internal: true }

  # Older keys, which the newer ones overrule.
  - key: promotionRank
    type: rank
    derives:
      promotionRegionWhite: "{% for rank in range(promotionRank, 11) %} *{{ rank }} {% endfor %}"
      promotionRegionBlack: "{% for rank in range(1, maxRank + 2 - promotionRank) %} *{{ rank }} {% endfor %}"
  - key: doubleStepRankMin
    type: rank
    derives:
      doubleStepRegionWhite: "{% for rank in range(doubleStepRankMin, 3) %} *{{ rank }} {% endfor %}"
      doubleStepRegionBlack: "{% for rank in range(doubleStepRankMin, 3) %} *{{ maxRank + 1 - rank }} {% endfor %}"
  - key: doubleStepRank
    type: rank
    derives:
      doubleStepRegionWhite: "{% for rank in range(2, doubleStepRank + 1) %} *{{ rank }} {% endfor %}"
      doubleStepRegionBlack: "{% for rank in range(2, doubleStepRank + 1) %} *{{ maxRank + 1 - rank }} {% endfor %}"
  - { key: whiteFlag, sets: [flagRegionWhite] }
  - { key: blackFlag, sets: [flagRegionBlack] }
  - { key: castlingRookPiece, sets: [castlingRookPiecesWhite, castlingRookPiecesBlack] }
  - { key: whiteDropRegion, sets: [dropRegionWhite] }
  - { key: blackDropRegion, sets: [dropRegionBlack] }
  - { key: dropOnTop, type: truth, derives: { enclosingDrop: "{{ 'top' if dropOnTop else enclosingDrop }}" } }

  # Promotion. A captured piece that was promoted goes to the pocket as its player's main pawn.
  - key: pawnTypes
    sets: [mainPawnWhite, mainPawnBlack, promotionPawnTypesWhite, promotionPawnTypesBlack,
           enPassantTypesWhite, enPassantTypesBlack, nMoveRuleTypesWhite, nMoveRuleTypesBlack]
  - { key: mainPawnWhite, type: piece, default: pawn, internal: true }
  - { key: mainPawnBlack, type: piece, default: pawn, internal: true }
  - { key: promotionPawnTypes, sets: [mainPawnWhite, mainPawnBlack, promotionPawnTypesWhite, promotionPawnTypesBlack] }
  - { key: promotionPawnTypesWhite, type: pieces, default: pawn, sets: [mainPawnWhite] }
  - { key: promotionPawnTypesBlack, type: pieces, default: pawn, sets: [mainPawnBlack] }
  - { key: promotionPieceTypes, sets: [promotionPieceTypesWhite, promotionPieceTypesBlack] }
  - { key: promotionPieceTypesWhite, type: pieces, forgets: true }
  - { key: promotionPieceTypesBlack, type: pieces, forgets: true }
  - { key: promotionRegionWhite, type: squares, default: "*8" }
  - { key: promotionRegionBlack, type: squares, default: "*1" }
  - { key: promotionLimit, type: piece_to_number }
  - { key: promotedPieceType, type: piece_to_piece }
  - { key: mandatoryPawnPromotion, type: truth, default: "true" }
  - { key: mandatoryPiecePromotion, type: truth }
  - { key: piecePromotionOnCapture, type: truth }
  - { key: pieceDemotion, type: truth }
  - { key: sittuyinPromotion, type: truth }

  # Moves
  - { key: doubleStep, type: truth, default: "true" }
  - { key: doubleStepRegionWhite, type: squares, default: "*2" }
  - { key: doubleStepRegionBlack, type: squares, default: "*7" }
  - { key: tripleStepRegionWhite, type: squares }
  - { key: tripleStepRegionBlack, type: squares }
  - { key: enPassantRegion, sets: [enPassantRegionWhite, enPassantRegionBlack] }
  - { key: enPassantRegionWhite, type: squares, default: &everywhere "*1 *2 *3 *4 *5 *6 *7 *8 *9 *10" }
  - { key: enPassantRegionBlack, type: squares, default: *everywhere }
  - { key: enPassantTypes, sets: [enPassantTypesWhite, enPassantTypesBlack] }
  - { key: enPassantTypesWhite, type: pieces, default: pawn }
  - { key: enPassantTypesBlack, type: pieces, default: pawn }
  - { key: diagonalLines, type: squares }
  - { key: soldierPromotionRank, type: rank, default: "1" }
  - { key: pass, sets: [passWhite, passBlack] }
  - { key: passWhite, type: truth }
  - { key: passBlack, type: truth }
  - { key: passOnStalemate, sets: [passOnStalemateWhite, passOnStalemateBlack] }
  - { key: passOnStalemateWhite, type: truth }
  - { key: passOnStalemateBlack, type: truth }
  - { key: mustCapture, type: truth }
  - { key: gating, type: truth }
  - { key: seirawanGating, type: truth }
  - { key: cambodianMoves, type: truth }
  - { key: twoBoards, type: truth }

  # Castling
  - { key: castling, type: truth, default: "true" }
  - { key: chess960, type: truth }
  - { key: castlingDroppedPiece, type: truth }
  - { key: oppositeCastling, type: truth }
  - { key: castlingKingsideFile, type: file, default: g }
  - { key: castlingQueensideFile, type: file, default: c }
  - { key: castlingKingFile, type: file, default: e }
  - { key: castlingRookKingsideFile, type: file, default: l }
  - { key: castlingRookQueensideFile, type: file, default: a }
  - { key: castlingRank, type: rank, default: "1" }
  - { key: castlingKingPiece, sets: [castlingKingPieceWhite, castlingKingPieceBlack] }
  - { key: castlingKingPieceWhite, type: piece, default: king }
  - { key: castlingKingPieceBlack, type: piece, default: king }
  - { key: castlingRookPieces, sets: [castlingRookPiecesWhite, castlingRookPiecesBlack] }
  - { key: castlingRookPiecesWhite, type: pieces, default: rook }
  - { key: castlingRookPiecesBlack, type: pieces, default: rook }
  - { key: castlingWins, type: text, default: "-" }

  # Drops
  - { key: pieceDrops, type: truth }
  - { key: capturesToHand, type: truth }
  - { key: dropLoop, type: truth }
  - { key: dropPromoted, type: truth }
  - { key: mustDrop, type: truth }
  - { key: mustDropType, type: piece }
  - { key: dropRegionWhite, type: squares, default: *everywhere }
  - { key: dropRegionBlack, type: squares, default: *everywhere }
  - { key: dropChecks, type: truth, default: "true" }
  - { key: firstRankPawnDrops, type: truth }
  - { key: promotionZonePawnDrops, type: truth }
  - { key: sittuyinRookDrop, type: truth }
  - { key: dropOppositeColoredBishop, type: truth }
  - { key: immobilityIllegal, type: truth }
  - { key: dropNoDoubled, type: piece }
  - { key: dropNoDoubledCount, type: number, default: "1" }
  - { key: enclosingDrop, type: word, default: none, values: [none, reversi, ataxx, quadwrangle, snort, anyside, top] }
  - { key: enclosingDropStart, type: squares }

  # What a move does to other squares
  - { key: blastOnCapture, type: truth }
  - { key: petrifyBlastPieces, type: truth }
  - { key: blastImmuneTypes, type: pieces }
  - { key: mutuallyImmuneTypes, type: pieces }
  - { key: petrifyOnCaptureTypes, type: pieces }
  - { key: flipEnclosedPieces, type: word, default: none, values: [none, reversi, ataxx, quadwrangle] }
  - { key: wallingRule, type: word, default: none, values: [none, arrow, duck, edge, past, static] }
  - { key: wallingRegionWhite, type: squares, default: *everywhere }
  - { key: wallingRegionBlack, type: squares, default: *everywhere }
  - { key: wallingRegion, sets: [wallingRegionWhite, wallingRegionBlack] }
  - { key: wallOrMove, type: truth }

  # Check
  - { key: checking, type: truth, default: "true" }
  - { key: checkCounting, type: truth }
  - { key: flyingGeneral, type: truth }
  - { key: bikjangRule, type: truth }
  - { key: makpongRule, type: truth }
  - { key: extinctionPseudoRoyal, type: truth }
  - { key: dupleCheck, type: truth }

  # The end of the game
  - { key: checkmateValue, type: word, default: loss, values: [win, loss, draw] }
  - { key: stalemateValue, type: word, default: draw, values: [win, loss, draw] }
  - { key: nFoldValue, type: word, default: draw, values: [win, loss, draw] }
  - { key: connectValue, type: word, default: win, values: [win, loss, draw] }
  - { key: extinctionValue, type: word, default: none, values: [win, loss, draw, none] }
  - { key: extinctionPieceTypes, type: pieces }
  - { key: extinctionPieceCount, type: number }
  - { key: extinctionOpponentPieceCount, type: number }
  - { key: extinctionClaim, type: truth }
  - { key: stalematePieceCount, type: truth }
  - { key: shogiPawnDropMateIllegal, type: truth }
  - { key: shatarMateRule, type: truth }
  - { key: nMoveRuleTypes, sets: [nMoveRuleTypesWhite, nMoveRuleTypesBlack] }
  - { key: nMoveRuleTypesWhite, type: pieces, default: pawn }
  - { key: nMoveRuleTypesBlack, type: pieces, default: pawn }
  - { key: nMoveRule, type: number, default: "50" }
  - { key: nFoldRule, type: number, default: "3" }
  - { key: nFoldValueAbsolute, type: truth }
  - { key: perpetualCheckIllegal, type: truth }
  - { key: moveRepetitionIllegal, type: truth }
  - { key: chasingRule, type: word, default: none, values: [none, axf] }
  - { key: countingRule, type: word, default: none, values: [none, makruk, cambodian, asean] }
  - { key: materialCounting, type: word, default: none, values: [none, janggi, unweighted, whitedrawodds, blackdrawodds] }
  - { key: adjudicateFullBoard, type: truth }
  - { key: flagPiece, sets: [flagPieceWhite, flagPieceBlack] }
  - { key: flagPieceWhite, type: piece }
  - { key: flagPieceBlack, type: piece }
  - { key: flagRegion, sets: [flagRegionWhite, flagRegionBlack] }
  - { key: flagRegionWhite, type: squares }
  - { key: flagRegionBlack, type: squares }
  - { key: flagPieceCount, type: number, default: "1" }
  - { key: flagPieceBlockedWin, type: truth }
  - { key: flagMove, type: truth }
  - { key: flagPieceSafe, type: truth }
  - { key: connectN, type: number }
  - { key: connectNxN, type: number }
  - { key: collinearN, type: number }
  - { key: connectPieceTypes, type: pieces, default: every }
  - { key: connectHorizontal, type: truth, default: "true" }
  - { key: connectVertical, type: truth, default: "true" }
  - { key: connectDiagonal, type: truth, default: "true" }
  - { key: connectRegion1White, type: squares }
  - { key: connectRegion1Black, type: squares }
  - { key: connectRegion2White, type: squares }
  - { key: connectRegion2Black, type: squares }
