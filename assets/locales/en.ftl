## Sides and pieces. `fide-*` are said beside figures, `disc-*` beside discs on the 8x8 board.

side-white = White
side-red = Red
side-black = Black
fide-general = king
fide-adviser = queen
fide-chariot = rook
fide-elephant = bishop
fide-horse = knight
fide-soldier = pawn
disc-general = king
disc-adviser = queen (士)
disc-chariot = rook
disc-elephant = bishop
disc-horse = knight
disc-soldier = pawn
xiangqi-general = general
xiangqi-adviser = adviser
xiangqi-chariot = chariot
xiangqi-elephant = elephant
xiangqi-horse = horse
xiangqi-soldier = soldier
xiangqi-cannon = cannon
piece-at = { $piece } on { $square }

## The 22 differences: a short name, the rule in a sentence, and the two halves for the rules card.

difference-board = The board
contrast-board = XiangQi has points, a river and palaces; here there are 64 squares with fixed names.
card-xiangqi-board = 9×10 points, a river, two palaces
card-fide-board = 8×8 squares named a1 to h8; White starts
difference-general-diagonal = The king's diagonal
contrast-general-diagonal = In XiangQi a general never steps diagonally; here the king does.
card-xiangqi-general-diagonal = One step along a file or rank
card-fide-general-diagonal = Also diagonally
difference-general-palace = The king roams
contrast-general-palace = In XiangQi a general stays in the palace; here the king goes anywhere.
card-xiangqi-general-palace = The palace's 9 points
card-fide-general-palace = Any square that is not attacked
difference-facing-generals = Facing kings
contrast-facing-generals = In XiangQi the generals may not face each other; here the kings may, but never from neighbouring squares.
card-xiangqi-facing-generals = May not face on an open file
card-fide-facing-generals = May face; never on neighbouring squares
difference-castling = Castling
contrast-castling = XiangQi has no castling; here king and rook can move together once.
card-xiangqi-castling = None
card-fide-castling = King two squares toward the rook; the rook hops over
difference-adviser-lines = The queen's lines
contrast-adviser-lines = In XiangQi 士 moves only diagonally; here it also runs along files and ranks.
card-xiangqi-adviser-lines = Diagonals only
card-fide-adviser-lines = Also files and ranks
difference-adviser-range = The queen's range
contrast-adviser-range = In XiangQi 士 takes one step; here it goes any distance.
card-xiangqi-adviser-range = One step
card-fide-adviser-range = Any distance, without jumping
difference-adviser-palace = The queen roams
contrast-adviser-palace = In XiangQi 士 stays in the palace; here it goes anywhere.
card-xiangqi-adviser-palace = 5 points of the palace
card-fide-adviser-palace = Anywhere
difference-elephant-range = The bishop's range
contrast-elephant-range = In XiangQi an elephant goes exactly two steps; here a bishop goes one step or many.
card-xiangqi-elephant-range = Exactly two steps; its eye can be blocked
card-fide-elephant-range = Any distance, without jumping
difference-elephant-river = No river
contrast-elephant-river = In XiangQi an elephant stays behind the river; here a bishop crosses the whole board.
card-xiangqi-elephant-river = 7 points on its own side
card-fide-elephant-river = Every square of its colour
difference-horse-leg = No leg to block
contrast-horse-leg = In XiangQi a horse's leg can be blocked; here a knight jumps over anything.
card-xiangqi-horse-leg = Blocked by a piece on its leg
card-fide-horse-leg = Never blocked, and nor is its check
difference-soldier-capture = The pawn's capture
contrast-soldier-capture = In XiangQi a soldier captures as it moves; here a pawn captures only diagonally.
card-xiangqi-soldier-capture = Captures as it moves
card-fide-soldier-capture = Captures diagonally; a piece ahead stops it
difference-soldier-sideways = No step sideways
contrast-soldier-sideways = In XiangQi a soldier past the river may step sideways; here a pawn never does.
card-xiangqi-soldier-sideways = Sideways after the river
card-fide-soldier-sideways = Never sideways
difference-soldier-double-step = The double step
contrast-soldier-double-step = In XiangQi a soldier takes one step; here a pawn's first move may be two.
card-xiangqi-soldier-double-step = None
card-fide-soldier-double-step = From its first square, if both squares are empty
difference-en-passant = En passant
contrast-en-passant = XiangQi has no en passant; here a pawn that has just stepped two can be taken as if it had stepped one.
card-xiangqi-en-passant = None
card-fide-en-passant = Takes a pawn that has just stepped two, at once or never
difference-soldier-promotion = Promotion
contrast-soldier-promotion = In XiangQi a soldier on the last rank stays a soldier; here a pawn becomes a queen, rook, bishop or knight.
card-xiangqi-soldier-promotion = None
card-fide-soldier-promotion = Must become a queen, rook, bishop or knight
difference-no-cannon = No cannon
contrast-no-cannon = In XiangQi the cannon captures over a screen; here nothing does.
card-xiangqi-no-cannon = The cannon captures over one screen
card-fide-no-cannon = No such piece
difference-piece-values = Piece values
contrast-piece-values = In XiangQi 士 is nearly the weakest piece; here it is the strongest.
card-xiangqi-piece-values = 車 9, 炮 4.5, 馬 4, 士 and 相 2, 兵 1 then 2
card-fide-piece-values = Queen 9, rook 5, bishop and knight 3, pawn 1
difference-stalemate = Stalemate
contrast-stalemate = In XiangQi a side with no move loses; here it is a draw.
card-xiangqi-stalemate = The side with no move loses
card-fide-stalemate = A draw
difference-repetition = Repetition
contrast-repetition = In XiangQi perpetual check or chase loses; here it draws.
card-xiangqi-repetition = Perpetual check or chase loses
card-fide-repetition = A draw: claimed at three times, automatic at five
difference-move-count = The move count
contrast-move-count = In XiangQi only a capture restarts the move count; here a pawn move does too.
card-xiangqi-move-count = Only a capture restarts it
card-fide-move-count = So does a pawn move; claimed at 50, automatic at 75
difference-dead-position = Dead positions
contrast-dead-position = In XiangQi a lone horse can win; here the game is drawn as soon as nobody can mate.
card-xiangqi-dead-position = A lone horse can win
card-fide-dead-position = Drawn at once when nobody can mate
habit = A XiangQi habit, perhaps. { $contrast }

## Refusals. $piece moves; $other is the piece in the way or the attacker, such as "knight on f3".

refusal-no-piece = There is no piece there to move.
refusal-not-your-turn = It is { $side }'s move.
refusal-game-over = The game is over.
refusal-own-piece = Your own { $other } is there.
refusal-blocked = The { $other } is in the way: the { $piece } cannot jump.
refusal-leg = The horse's leg is blocked by the { $other }.
refusal-eye = The elephant's eye is blocked by the { $other }.
refusal-palace = The { $piece } may not leave the palace.
refusal-river = An elephant may not cross the river.
refusal-screens = A cannon captures over exactly one screen, and here there { $screens ->
    [0] is none.
   *[other] are { $screens }.
}
refusal-over-screen = In XiangQi a cannon captures over a screen. Here nothing does: the { $other } closes the line.
refusal-soldier-backward-fide = A pawn never goes back.
refusal-soldier-backward-xiangqi = A soldier never goes back.
refusal-soldier-sideways-fide = In XiangQi a soldier past the river may step sideways. Here it never does.
refusal-soldier-sideways-xiangqi = A soldier steps sideways only after the river.
refusal-soldier-ahead = In XiangQi a soldier takes the piece ahead. Here that piece stops it: a pawn captures only diagonally.
refusal-soldier-nothing-to-take = A pawn goes diagonally only to capture, and there is nothing on { $square }.
refusal-soldier-double-step = A pawn may step two only from its first square.
refusal-en-passant-expired = En passant is allowed only on the very next move after a pawn's double step.
refusal-promotion-missing = The promotion piece is missing: a pawn on the last rank must become a queen, rook, bishop or knight.
refusal-promotion-impossible = Only a pawn on the last rank promotes, and only to a queen, rook, bishop or knight.
refusal-pinned = The { $piece } is pinned: that leaves its own { $king } in check from the { $other }.
refusal-into-check = That puts the { $king } in check from the { $other }.
refusal-still-in-check = That leaves the { $king } in check from the { $other }.
refusal-generals-adjacent = Kings may face each other here, but never stand on neighbouring squares.
refusal-generals-facing = The generals would face each other.
castling-no-chariot = Castling needs a rook in that corner.
castling-moved = Castling is no longer allowed: the king or that rook has moved.
castling-blocked = Castling needs empty squares between king and rook, and the { $other } is there.
castling-in-check = A king may not castle out of check, and the { $other } checks it.
castling-crosses = The king crosses an attacked square: the { $other } attacks { $square }.
castling-lands = The king would land in check: the { $other } attacks { $square }.
shape-fide-general = The king moves one square in any direction.
shape-fide-adviser = The queen (士) moves along a file, a rank or a diagonal.
shape-fide-chariot = A rook moves along a file or a rank.
shape-fide-elephant = A bishop moves along a diagonal.
shape-fide-horse = A knight moves two squares one way and one across, as a horse does.
shape-fide-soldier = A pawn moves straight ahead, and captures one square diagonally ahead.
shape-xiangqi-general = A general moves one step along a file or a rank.
shape-xiangqi-adviser = An adviser moves one step diagonally.
shape-xiangqi-chariot = A chariot moves along a file or a rank.
shape-xiangqi-elephant = An elephant moves exactly two steps diagonally.
shape-xiangqi-horse = A horse moves one step straight and then one diagonally outward.
shape-xiangqi-soldier = A soldier moves one step ahead, or sideways after the river.
shape-xiangqi-cannon = A cannon moves along a file or a rank.

## How a game stands

status-ongoing = The game is not over.
status-check = Check, but the game is not over.
status-checkmate = Checkmate: { $winner } wins.
status-stalemate = Stalemate: a draw here.
status-dead-position = A draw: neither side can ever mate.
status-threefold-claimable = The position has stood three times, so a draw may be claimed.
status-fivefold = A draw: the position has stood five times.
status-fifty-claimable = Fifty moves with no capture or pawn move, so a draw may be claimed.
status-seventyfive-moves = A draw: seventy-five moves with no capture or pawn move.
status-stalemate-loss = { $loser } has no move, so { $winner } wins.
status-perpetual-check-loss = Perpetual check: { $loser } loses.
status-perpetual-chase-loss = Perpetual chase: { $loser } loses.
status-repetition-draw = A draw by repetition.
status-move-limit-draw = A draw: fifty moves with no capture.
in-xiangqi-wins = In XiangQi it would be a win for { $side }.
in-xiangqi-perpetual = In XiangQi { $side } would lose for perpetual check.
in-xiangqi-plays-on = In XiangQi a horse or a soldier could still play for a win.
in-fide-drawn = In chess it would be a draw.

## The task line of a step

prompt-drag = Drag any piece, and both boards follow.
mark-reach = Mark every { $game ->
    [xiangqi] point
   *[fide] square
} that the { $piece } can move to.
mark-attacked = Mark every one of { $side }'s pieces that is attacked.
mark-hanging = Mark every one of { $side }'s pieces that can be taken at a profit.
mark-attackers-of = Mark every enemy piece that attacks the highlighted square.
prompt-find = Tap { $square }.
prompt-collect = Take every star in { $par } { $par ->
    [one] move
   *[other] moves
}. Made: { $moves }.
prompt-collect-safe = Take every star in { $par } { $par ->
    [one] move
   *[other] moves
}, never stopping under attack. Made: { $moves }.
prompt-follow-arrow = Play the move that the arrow shows.
prompt-read = Play { $written }.
prompt-write = Type the move that the arrow shows, as a score sheet has it.
aim-check = { $side } to move: give check.
aim-escape = { $side } to move: get out of check.
aim-castle = { $side } to move: castle.
aim-castle-short = { $side } to move: castle short.
aim-castle-long = { $side } to move: castle long.
aim-promote = { $side } to move: promote a pawn.
aim-en-passant = { $side } to move: capture en passant.
aim-capture = { $side } to move: take the { $piece }.
aim-stalemate = { $side } to move: leave no reply, without giving check.
aim-draw = { $side } to move: make it a draw.
aim-win = { $side } to move: win material, at least { $count } { $count ->
    [one] pawn's
   *[other] pawns'
} worth.
aim-safe = { $side } to move: meet the threat.
aim-sound = { $side } to move: find a better move.
aim-best-point = { $side } to move: find the best move.
aim-best-guess = { $side } to move: what would you play?
aim-best-win = { $side } to move: win material.
aim-best-save = { $side } to move: find the defence.
missed-best-point = That lets the chance go.
missed-best-guess = There is a much stronger move.
missed-best-win = That lets the chance go.
missed-best-save = That does not hold.
missed-sound = That is playable, but there is a clearly better move.
aim-mate = { $side } mates in { $count }.
finish-mate = Win the game. Moves left: { $count }.
finish-promote = Promote the pawn safely. Moves left: { $count }.
finish-draw = Force a draw. Moves left: { $count }.
judge-result = { $side } is to move. How does the game stand?
judge-material = Who is ahead in material?
judge-moves = Just played: { $moves }.
# $since is how many plies the next sentence lists.
judge-count-fide = { $since ->
    [0] There have been
    [1] Before the last move there had been
   *[other] Before the moves below there had been
} { $plies } half-moves (single moves by either side) with no capture or pawn move.
judge-count-xiangqi = { $since ->
    [0] There have been
   *[other] Before the moves below there had been
} { $plies } half-moves (single moves by either side) with no capture.
answer-wins = { $side } has won
answer-drawn = Drawn at once
answer-claimable = A draw may be claimed
answer-play-on = Play goes on
answer-leads = { $side } is ahead
answer-level = Material is level

## What is said about an answer

note-right = Right.
note-not-that = Not that.
note-revealed = That is the solution.
note-seen-today = You saw this answer today, so it scores again tomorrow.
note-refused-blind = That move is not possible.
note-wrong-blind = That does not mate in time.
note-slower-blind = That is not proved to mate in time. No points are lost.
note-unread = “{ $text }”: { $cause }
note-not-that-piece = It is { $side }'s move.
note-only-the-piece = Only the highlighted piece moves in this step.
note-not-a-square = “{ $text }” is not a square of this board.
note-not-an-answer = Answer with a number from 1 to { $count }.
note-cannot-stand = That piece cannot stand there.
note-marks-right = Right: { $count ->
    [0] there are none.
    [one] just that one.
    [2] both.
   *[other] all { $count }.
}
note-marks = Right: { $hits }. Missed: { $misses }. Extra: { $extras }.
note-wrong-square = That is { $square }.
note-unsafe = The { $piece } would take it there.
note-dead-end = From there a star would be out of reach, so the move is taken back.
note-par = Done in the fewest moves.
note-collected = Done in { $moves } moves; it can be done in { $par }.
note-answered = { $played } is answered by { $reply }.
note-written-wrongly = That is not how this move is written.
note-type-it = Type this move in the box.
note-out-of-moves = The moves have run out. Try again from the start.
note-thrown = That throws the win away: now it is a draw with best defence.
note-thrown-draw = That loses: there was a move that held the draw.
note-held = You have held the draw.
note-go-on = Right. Go on.
note-there-is-better = Good, but there is better. No points are lost.
note-not-the-best = That is not the move that was asked for, and a test gives one try.
note-beside-the-point = That is not the idea here. Look again; no points are lost.
note-also-good = { $tried } is good too, and scores. The game went { $played }.
note-balance-fide = With queen 9, rook 5, bishop and knight 3 and pawn 1, White has { $first } and Black { $second }.
note-balance-xiangqi = Red has { $first } and Black { $second }.
note-hint-piece = Move the circled piece{ $game ->
    [xiangqi] .
   *[fide] , on { $square }.
}
note-hint-move = Follow the arrow{ $game ->
    [xiangqi] .
   *[fide] , from { $from } to { $to }.
}
note-hint-square = Look at the circle{ $game ->
    [xiangqi] .
   *[fide] , on { $square }.
}
note-hint-written = It is written { $written }.
note-hint-count = There { $count ->
    [one] is one
   *[other] are { $count }
} to mark.
note-hint-struck = One wrong answer is struck out.
note-no-hint = No way on was found from here. Start the step again.
note-judging = The coach is looking at this move…
note-seeking-hint = Looking for a hint…
idea-check = It starts with a check.
idea-quiet = It starts with a quiet move.
idea-rule = { $contrast }
missed-check = That is legal, but it is not check.
missed-escape = There was no check to escape.
missed-castle = That is legal, but not the castling asked for. Move the king two squares toward the rook.
missed-promote = That is legal, but no pawn reached the last rank.
missed-en-passant = That is legal, but it is not en passant.
missed-capture = That is legal, but it does not take the marked piece.
missed-stalemate = That does not leave a stalemate.
missed-draw = That is legal, but the game would not be drawn.
missed-win = That does not win enough.
missed-safe = That is not safe.
missed-line = That is legal, but not the move asked for.
missed-play-out = That lets it slip.
verdict-mate = Checkmate.
verdict-no-move = There is no reply, and in XiangQi that wins.
verdict-correct = { $played } is right. Now mate in { $moves }.
verdict-slower = { $played } also mates, but in { $length }. There is a mate in { $moves }. No points are lost.
verdict-wrong = { $played } { $moves ->
    [one] is not mate.
   *[other] does not mate in { $moves }.
}
verdict-stalemate = { $played } is stalemate: no check, and no move. That wins in XiangQi, but here it is only a draw.
verdict-unproved = { $played } could not be proved or disproved in time. It costs nothing; try another move.
escape-takes = The { $piece } takes your { $victim }: { $reply }.
escape-steps-out = The { $piece } steps out.
escape-diagonally = The { $piece } steps out diagonally.
escape-blocks = The { $piece } meets the check.
escape-checks = { $reply } answers with a check.
escape-holds = { $moves ->
    [one] It gives no check, and { $reply } is a reply.
   *[other] After { $reply } there is no mate in time.
}

## The coach

coach-allows-mate = { $played } allows { $moves ->
    [one] mate by { $shown }.
   *[other] a mate in { $moves }, starting with { $shown }.
}
coach-loses-material = { $played } loses material: { $line }.
coach-stalemates = { $played } is stalemate, a draw.
coach-repeats = { $played } repeats the position a third time, so a draw can be claimed.
coach-allows-repetition = { $played } lets the other side repeat the position a third time, and claim a draw.
coach-fifty-moves = After { $played }, fifty moves run out with no capture or pawn move, and that is a draw.
coach-dead-position = After { $played } neither side can mate, so the game is drawn.
coach-keeps-the-win = { $shown } keeps the win.
coach-plays-on = { $shown } plays on for a win.
coach-misses-mate = { $played } misses a mate in { $moves }, starting with { $shown }.
coach-misses-capture = { $played } misses a chance: { $line } wins material.
coach-loses-piece = { $played } loses a { $piece } to { $line }.
coach-loses-exchange = { $played } loses a { $piece } for a { $price }: { $line }.
coach-misses-piece = { $played } misses a chance: { $line } wins a { $piece }.
coach-misses-exchange = { $played } misses a chance: { $line } wins a { $piece } for a { $price }.
coach-misses-promotion = { $played } misses a chance to promote: { $line }.
coach-allows-promotion = { $played } lets a pawn promote: { $line }.
coach-not-taken-back = { $played } fails to take back the { $piece } with { $line }.
coach-is-answered = { $played } allows { $line }.
loose-unguarded = Nothing guards the { $piece }.
loose-to-a-lesser = The { $piece } is guarded, but a cheaper piece takes it.
loose-outnumbered = The { $piece } has more attackers than guards.
loose-left-attacked = The { $piece } was already under attack.
loose-guard-left = The piece that moved was guarding the { $piece }.
loose-line-opened = The move opens the line to the { $piece }.
loose-guarded-capture = The { $piece } was guarded.
recapture-back-rank = Taking back allows mate on the back rank: { $line }.
recapture-mates = Taking back allows mate: { $line }.
recapture-loses = Taking back does not help: { $line }.
ending-perpetual = { $played } allows a draw by perpetual check: { $line }.
ending-stalemate = { $played } allows a draw by stalemate: { $line }.
ending-trade-drawn = { $played } trades into a pawn ending that is only a draw: { $line }.
ending-trade-lost = { $played } trades into a lost pawn ending: { $line }.
ending-drawn = After { $played } the ending is a draw: { $line }.
ending-lost = After { $played } the ending is lost: { $line }.
ending-opposition = The other king takes the opposition: whoever has to move must give way.
ending-key-squares-held = The king can no longer get to a key square in front of its pawn.
ending-key-squares-taken = The other king gets to a key square, and sees its pawn through.
ending-square-entered = The pawn could have outrun the king, which now gets into its square.
ending-square-left = The king is outside the square of the pawn, and cannot catch it.
ending-too-little-to-mate = With no pawn left, that is too little to force mate.
ending-rook-pawn = A rook pawn cannot drive the king out of its corner.
ending-wrong-bishop = The bishop is of the wrong colour to drive the king out of the rook pawn's corner.
ending-pawn-on-the-seventh = The queen cannot win that pawn without giving stalemate.
ending-philidor = The king stands in front of the pawn, as in Philidor's defence.
ending-opposite-bishops = With bishops of opposite colours, the pawns can be blockaded.
ground-king-attacked = { $played } lets the king be attacked: { $line }.
ground-mate-threatened = { $played } allows { $line }, which threatens mate.
ground-shield-loosened = { $played } loosens the pawns in front of the king, and { $line } follows.
ground-shield-broken = { $played } lets the pawns in front of the king be broken up: { $line }.
ground-castling-lost = After { $played } and { $line } the king is in the centre, and can no longer castle.
ground-pawn-runs = { $played } lets a passed pawn run: { $line }.
ground-queens-traded = { $played } lets the queens be traded, which suits the other side: { $line }.
ground-weak-pawns = { $played } leaves doubled pawns that no pawn can guard: { $line }.
ground-pinned = { $played } allows { $line }, which pins the { $piece }.
ground-chased = { $played } allows { $line }, which attacks the { $piece } and gains time.
ground-invaded = { $played } lets the { $piece } in: { $line }.
ground-centre-given-up = { $played } lets the other side strike in the centre with { $line }.
ground-rook-lifted = { $played } brings the rook out early along the edge, and { $line } follows.
ground-queen-at-home = { $played } leaves the queen passive beside its king, and { $line } follows.
ground-missed-attack = { $played } misses a chance to attack the king: { $line }.
ground-missed-pawn-run = { $played } misses a chance to run with the passed pawn: { $line }.
ground-missed-threat = { $played } misses a chance: { $line } attacks the { $piece }, and keeps the initiative.
ground-missed-castling = { $played } leaves the king in the centre. It was time for { $line }.
ground-missed-development = { $played } brings out no knight or bishop, as { $line } would.
ground-missed-centre = { $played } misses a chance to strike in the centre with { $line }.
ground-missed-king-walk = { $played } leaves the king out of the ending. It should come in with { $line }.
ground-wrong-captor = { $played } takes with the wrong piece, and allows { $line }.
ground-traded = { $played } makes a trade that helps the other side: { $line }.
ground-missed-forcing-move = { $played } misses a chance to strike first: { $line }.
tactic-backrankmate = The king is shut in on the back rank by its own men.
tactic-discoveredattack = It is a discovered attack: one piece steps aside, and the one behind it strikes.
tactic-fork = It is a fork: one piece attacks two.
tactic-skewer = It is a skewer: the piece in front must move, and the one behind falls.
tactic-pin = A pin does it: a piece cannot move without exposing a dearer one.
tactic-trappedpiece = The piece is trapped, with no safe square left.
tactic-capturingdefender = The guard is taken first, and then what it guarded.
tactic-attraction = A sacrifice lures a piece onto a square where it is hit.
tactic-deflection = A guard is drawn away from its post.
tactic-intermezzo = A check comes in between, and the other capture still waits.
tactic-promotion = A pawn gets through and promotes.
tactic-sacrifice = It starts by giving something up.
clue-fork = Look for a fork.
clue-pin = A pinned piece cannot run, and guards nothing.
clue-skewer = Two pieces stand on one line.
clue-discoveredattack = One of your pieces stands in the way of another.
clue-hangingpiece = Something is not guarded well enough.
clue-trappedpiece = One piece has almost nowhere to go.
clue-deflection = Draw a guard away.
clue-attraction = Lure a piece to a square where you can hit it.
clue-capturingdefender = Take the guard first.
clue-intermezzo = The capture can wait for a move.
clue-promotion = A pawn can get through.
clue-sacrifice = Give something up first.
motif-fork = Fork
motif-pin = Pin
motif-skewer = Skewer
motif-discoveredattack = Discovered attack
motif-hangingpiece = Loose piece
motif-trappedpiece = Trapped piece
motif-deflection = Deflection
motif-attraction = Attraction
motif-capturingdefender = Removing the guard
motif-intermezzo = In-between move
motif-promotion = Promotion
motif-sacrifice = Sacrifice
pattern-smothered = Smothered mate, XiangQi's 闷杀.
pattern-back-rank = Back-rank mate, XiangQi's 闷宫.
pattern-ladder = Ladder mate, XiangQi's 双车错.
pattern-king-and-rook = King and rook, XiangQi's 白脸将.
pattern-opera = Opera mate, XiangQi's 铁门栓.
pattern-anastasia = Anastasia's mate, XiangQi's 卧槽马.
pattern-arabian = Arabian mate, XiangQi's 钓鱼马.
pattern-hook = Hook mate, XiangQi's 侧面虎.
pattern-two-pawns = Two pawns, XiangQi's 二鬼拍门.
pattern-discovered = Mate by discovered check, like XiangQi's 拔簧马.
pattern-boden = Boden's mate, which XiangQi does not have.
slow-edge-chariot = A XiangQi habit, perhaps: the chariot out early. Here a rook on the edge is a target for bishops; castle, and use an open file.
slow-central-general = A XiangQi habit, perhaps: the general stays in the middle. Here no palace guards it, and the centre files open first.
slow-home-adviser = A XiangQi habit, perhaps: the adviser kept beside the general. Here it is your strongest piece, and wasted as a guard.
slow-pushed-shield = A XiangQi habit, perhaps: soldiers go forward freely. Here the pawns before a castled king are its only wall, and cannot come back.
reason-mates = { $best }, { $moves ->
    [1] which is mate.
   *[other] with mate in { $moves }.
    }
reason-wins = { $best }, which wins a { $piece }.
reason-wins-exchange = { $best }, which wins a { $piece } for a { $price }.
reason-wins-material = { $best }, which wins material.
reason-takes-back = { $best }, which takes back the { $piece }.
reason-keeps-the-win = { $best }, which keeps the win.
reason-attacks-the-king = { $best }, which attacks the king.
reason-promotes = { $best }, which promotes.
reason-stops-mate = { $best }, which stops the mate.
reason-saves = { $best }, which takes the { $piece } out of danger.
reason-guards = { $best }, which looks after the { $piece }.
reason-castles = { $best }, which shelters the king and brings out a rook.
reason-trades = { $best }, which trades off a { $piece }.
reason-attacks = { $best }, which attacks the { $piece }.
reason-develops = { $best }, which brings a { $piece } into play.
reason-unsaid = { $best }.
note-advice = Play { $advice }
threat-check = You are in check.
threat-mate = { $reply } is threatened, and it is mate.
threat-capture = Your { $piece } is threatened by { $reply }.
threat-none = None of your pieces is about to be lost.
chance-mate = You have a mate.
chance-material = You can win material.
chance-develop = Go on bringing your pieces out.
chance-improve = Look for the piece that could stand better.
review-better = Better was { $advice }
review-find = Well seen: { $advice }
answer-best = The best move: { $advice }
answer-good = A sound move: { $advice }
answer-best-unsaid = No move is better.
answer-good-unsaid = It gives little or nothing away.
answer-reply = The best reply to { $played } is { $line }.
answer-first-choice = The first choice was { $advice }
retry-reason = The point is { $advice }
retry-holds = { $played } keeps your winning chances at { $percent }%.
review-opponent = Opponent
reviewed-by = Reviewed by { $engine }
reviewed-by-built-in = Reviewed by XingHua's own engine
review-not-fide = Game { $number } is XiangQi, and only chess games are reviewed.
analyse-not-fide = That position is XiangQi, and only chess is analysed.

## Bad input

fault-at = { $place }: { $cause }
fault-assuming = { $cause } (The file was read as { $text }. If that is wrong, save it as UTF-8, or name its encoding with --encoding.)
fault-in-line = Line { $line }: { $cause }
fault-in-file = { $file }, line { $line }: { $cause }
fault-in-step = { $file }, step “{ $step }”: { $cause }
fault-in-game = Game { $game }, line { $line }: { $cause }
newer-format = This file has format { $format }, from a newer version of XingHua.
limit-fen = The FEN is longer than the limit of 1 KB.
limit-move = The move is longer than the limit of 1 KB.
limit-lesson-file = The lesson file is larger than the limit of 1 MB.
limit-game-size = The game is larger than the limit of 2 MB.
limit-game-plies = The game is longer than the limit of 20,000 plies.
limit-nesting = Variations are nested deeper than the limit of 200.
limit-row = The row is longer than the limit of 64 KB.
limit-backup = The backup is larger than the limit of 256 MB.
limit-window = Unpacking this file would take more memory than the limit of 128 MB. Compress it again with a smaller window.
limit-barren = The file goes on without a puzzle for more than the limit of 2,000,000 lines.
move-unknown = this is not a move in any known notation.
move-no-such-move = illegal move. No piece can make it.
move-illegal = illegal move. { $reason }
move-ambiguous-fide = ambiguous, as more than one piece can make it. Add the file or rank that it starts from.
move-ambiguous-xiangqi = ambiguous, as more than one piece can make it. It needs 前 or 后, and the file where two files have a front soldier.
fen-empty = The FEN is empty.
fen-rank-count = A FEN has 8 ranks for chess or 10 for XiangQi; this has { $count }.
fen-row-length = Row { $row } of the FEN does not have { $count } squares.
fen-piece = Row { $row } of the FEN has “{ $text }”, which is no piece of this game.
fen-field-turn = The side to move is w or b, not “{ $text }”.
fen-field-castling = “{ $text }” is not a list of castling rights.
fen-field-en-passant = “{ $text }” is not an en passant square.
fen-field-counter = “{ $text }” is not a move counter.
fen-field-extra = The FEN goes on past its end with “{ $text }”.
impossible-no-general = The { $side } { $piece } is missing.
impossible-too-many = { $role ->
    [fide-general] There is more than one { $side } king.
    [xiangqi-general] There is more than one { $side } general.
    [fide-adviser] There are too many { $side } queens.
   *[other] There are too many { $side } { $piece }s.
}
impossible-too-many-promotions = { $side } has too much material: more promoted pieces than missing pawns.
impossible-misplaced = The { $side } { $piece } on { $square } { $role ->
    [xiangqi-general] is outside the palace.
    [xiangqi-adviser] is off its five points.
    [xiangqi-elephant] is off its seven points.
    [fide-soldier] is on the first or last rank, where no pawn can stand.
   *[other] is on a point it cannot reach.
}
impossible-generals-facing = The generals face each other.
impossible-waiting-in-check = The side not to move is in check ({ $side }).
pgn-variant = This is the variant “{ $text }”. Only chess and XiangQi can be opened.
pgn-letters = { $text }: the piece’s letter is of another language, and could be misread. Save the game with English letters (K, Q, R, B, N) or figures.
pgn-format = This is a file in the { $text } format. Save it as PGN in your XiangQi program, and open that.
pgn-unclosed-comment = A comment is never closed.
pgn-unclosed-variation = A variation is never closed.
pgn-stray-bracket = A bracket closes that was never opened.
pgn-broken-tag = “{ $text }” is not a tag.
pgn-late-start = The moves start at number { $number }, and no FEN gives the position.
pgn-no-game = No game was found in this text.
pgn-io = The file cannot be read: { $text }
flaw-unreadable = The file cannot be read: { $text }
flaw-syntax = { $text }
flaw-bad-id = The id “{ $text }” may hold only letters, digits, - and _.
flaw-duplicate-id = The id “{ $text }” is used twice.
flaw-empty = `{ $field }` is empty.
flaw-out-of-range = `{ $field }` must be from 1 to { $most }.
flaw-others = “others” needs one entry for each of the learner's turns: { $turns }
flaw-wrong-game = `{ $field }` holds a board of the other game.
flaw-bad-square = “{ $text }” is not a square of this board.
flaw-no-piece = There is no piece on { $text }.
flaw-game-over = The game is already over here.
flaw-unsolvable = The step cannot be solved: best play does not meet its goal.
flaw-faster-mate = There is a faster mate, in { $moves }.
flaw-better-move = The step would refuse { $better }, which mates or gains more than the move it asks for.
chapter-first-game = Your first game
chapter-safety = Safety first
row-missing = “{ $text }” is missing.
row-rating = “{ $text }” is not a rating.
row-syntax = { $text }
row-no-mate = There is no forced mate of the stated length.
row-unproved = The mate is too deep to prove in time.
import-unrecognised = No puzzles were found. A CSV, a PGN collection, an EPD file or a XingHua pack can be imported.
import-damaged = The file is damaged: its contents do not match its checksum. Download it again.
import-report = Imported: { $imported }. Already here: { $duplicates }. Passed over: { $skipped }. Rejected: { $rejected }.

## Storage and the outside engine

puzzle-store-busy = The imported puzzles are in use by another copy of XingHua. Try again in a moment.
puzzle-store-newer = The imported puzzles were stored by a newer version of XingHua, and are left untouched.
puzzle-store-damaged = The file of imported puzzles is damaged: { $text }
puzzle-store-io = The imported puzzles cannot be read or saved: { $text }
trouble-unreadable = { $file } cannot be read, and is left as it is: { $text }
trouble-damaged = { $file } was damaged. All that was readable is recovered, and the file is kept as { $text }.
trouble-newer = { $file } comes from a newer version of XingHua. It is left untouched, so changes to it are not saved.
trouble-unsaved = Not saved yet; trying again. { $text }
trouble-not-saved = Not everything could be saved. { $text }
trouble-in-memory = Nothing is being saved. Back up before you leave.
unsaved-about = What is not saved is in the backup too
unopened-title = Your data cannot be read
unopened-about = Nothing has been changed. XingHua keeps trying, and opens it as soon as it can.
unopened-retrying = { $file } cannot be read; trying again.
unopened-go-on = Go on without saving
quit-title = Not everything is saved
quit-about = If you quit now, your latest progress is lost. A backup on another drive keeps it, and can be restored later.
quit-anyway = Quit anyway
quit-back-up = Back up elsewhere
backup-not-a-backup = This is no backup or exported profile of XingHua.
backup-cut = This backup is cut short, so nothing was restored. Copy or send all of it again; a file is safer than text.
backup-damaged = This backup is damaged or incomplete, so nothing was restored. Make it again on the device that it came from.
backup-newer = This backup comes from a newer version of XingHua. Update first.
backup-left-out = The backup is without your { $count } imported puzzles, which are too many for it. Keep the file that they came from.
backup-no-puzzles = The backup is without your own and imported puzzles. { $text }
engine-missing = The engine could not be started: { $text }
engine-crashed = The engine has stopped.
engine-hung = The engine does not answer.
engine-illegal = The engine sent an illegal move, “{ $text }”.
engine-replaced = The built-in engine has taken over. { $fault }

## The terminal

no-such-lesson = There is no lesson “{ $text }”.
no-such-step = The lesson has no step “{ $text }”.
no-such-puzzle = There is no puzzle “{ $text }”.
no-such-game = That game is not among this profile's games.
no-display = No window can be opened, because there is no display, or a library that it needs is missing ({ $text }). Going on in the terminal.
no-graphics = No window can be opened, because there is no usable Vulkan or OpenGL driver ({ $text }). Going on in the terminal.
# Without the window only
no-window = This build has no window. Going on in the terminal.
play-no-sandbox = Positions and files open only in the window. In the terminal, use the commands moves, solve and games.
play-no-lesson-game = This game is played in the window.
play-help = Type a move, squares or an answer's number, and press Enter. Also: next, back, retry, hint, show, lessons, lesson ID, puzzles, review, help, quit.
play-unsaved = Not everything is saved. Type the name of a file on another drive for a backup, press Enter to try again, or type quit to lose it.
play-marks = Type them all on one line, or “none”.
play-step = { $title }, step { $number } of { $count }
play-next = Press Enter to go on.
play-promote = Promote to which piece? Type q, r, b or n.
play-score = { $stars }  Points: { $points }
cli-legal = { $played } is legal.
cli-moves = { $count } legal moves: { $moves }
cli-mate = Mate in { $moves }. Keys: { $keys }. Line: { $line }
cli-none = There is no mate within { $moves }.
cli-unknown = Time ran out before anything was proved.
cli-checked = Lessons: { $lessons }. Tasks played: { $tasks }. Faults: { $faults }.
cli-lesson = { $steps } steps, { $tasks } tasks
cli-progress = Points: { $points }. Rating: { $rating }. Puzzles solved: { $puzzles }. Steps done: { $steps }.
cli-game = { $plies } plies. { $status }
cli-after-end = The puzzle is already solved.
profile-default = Learner
review-title = Daily review
retry-title = Try it again

## The legend of marks

mark-shared = Both games
mark-gained = Chess only
mark-lost = XiangQi only
mark-denied = Not allowed here
mark-stopper = Leg, eye or screen
mark-edge = Off the other board
mark-target = Targets
mark-chosen = Marked
mark-hit = Right
mark-missed = Missed
mark-extra = Extra
mark-hint = Hint
mark-guarded = Guarded flight
legend-attacked = Attacked
legend-hanging = Hanging
legend-arrow = Arrows
mark-last = Last move

## The window: frame, and buttons that many screens have. Keep buttons as short as can be.

screen-progress = Progress
screen-today = Today
screen-course = Lessons
screen-training = Puzzles
screen-play = Play
screen-tools = Tools, and for teachers
rules-card = Rules card
settings = Settings
game-fide = Chess
game-xiangqi = XiangQi
close = Close
go-back = Back
more = More
go-on = Continue
rename = Rename
delete = Delete
restore = Restore
understood = Got it
# Browser only
copy = Copy
# Browser only
copy-title = Copy this text
copied = Copied.
type-move = Use the keyboard
cancel = Cancel
done = Done
open = Open
none = None
back = Previous
next = Next
skip = Skip
retry = Retry
hint = Hint
show-me = Show me
show-solution = Show solution
try-again = Try again
once-more = Once more
# Hands in the marked squares.
check-marks = Check
promote-to = Promote to
points-won = +{ $points } points
file-saved = Saved as { $file }.
no-file-dialog = This system has no dialog for choosing files. Install xdg-desktop-portal or zenity. To open a file without one, drop it on this window.
# Inside the empty move box.
box-enter = Press Enter to go on
box-squares = Type squares: e4
box-number = Type its number
box-fide = Type a move: Nf3
box-xiangqi = Type a move: C2.5
box-editor = Ke1 qd8 xe4 e2e4
# Names of panels, for screen readers.
pane-screens = Screens
pane-notice = Notice
pane-step = Step
pane-controls = Controls
pane-contents = Contents
pane-task = Task and feedback
pane-moves = Moves
speech-move = Move { $number }, { $side }: { $played }.
speech-enter = Enter: { $name }.
weekdays = Mon Tue Wed Thu Fri Sat Sun
week-days = Days of practice this week: { $count }
today-next = Next lesson · { $count } steps
today-under-way = Step { $number } of { $count }
learn-start = Start learning
learn-on = Continue
goal-puzzles = { $count } puzzles
goal-game = Play a game
goal-game-on = Finish your game
storage-title = Keep your progress safe
storage-advice = A browser may clear what a site has stored: Safari does after seven days without a visit. Add XingHua to the home screen, or send yourself a backup. On an iPhone the home-screen app starts empty, so restore the backup there.
install = Add to home screen

## Lessons

chapter-pieces = The pieces
chapter-results = Results that reverse
chapter-special-moves = Special moves
chapter-threats = Seeing threats
chapter-mates = Mates you already know
chapter-tactics = Tactics
chapter-openings = Openings
chapter-pawns = Pawns
chapter-endings = Endings
chapter-attack = Attack and plans
chapter-whole-games = Whole games
chapter-off-the-discs = Off the discs
chapter-chess-world = Joining the chess world
chapter-tests = Tests
chapter-for-chess-players = For chess players
chapter-own = Your own lessons
# Beside a lesson in the list.
lesson-known = Known
lesson-next = Next lesson
lesson-go = Continue
lesson-steps = { $count } steps
lesson-done-of = { $done } of { $count } steps done
lesson-skipped = Skipped tasks: { $count }
lesson-all-steps = All steps
skipped = Skipped
do-skipped = Do the skipped ({ $count })
placement = Placement test
lesson-faults = Lesson faults: { $count }
faults-title = Faults in lesson files
summary-done = Finished
summary-open = Not finished yet
summary-left = Tasks still to solve: { $count }.
summary-right = Right first time: { $right } of { $count }.
summary-points = Points from this lesson: { $points }
summary-skip = Lessons that you may skip: { $count }.
summary-revisit = Worth revisiting:
summary-study = Study next:
lesson-game-start = Play
lesson-game-leave = On with the course
figures-off = Back to discs
figures-on = Show figures
summary-nothing = Nothing to revisit.

## Puzzles

puzzle-title = { $side } to move. { $task }
puzzle-win = Win material
puzzle-save = Find the defence
puzzle-about = Difficulty about { $difficulty }
puzzle-worth = Worth { $points }
solve = Solve it
filter = Filter
filter-off = All puzzles
filter-clear = Clear the filter
filter-length = Mates by length
filter-theme = Tactics by theme
note-themes = Theme: { $names }.
run-rules = Three minutes, one try at each puzzle.
run-misses = Try the missed ones again
own-mistake = From your game against { $against }, { $date }. Here you played { $played }.
review-mistakes = From your games: { $count }
trends-title = What loses my games
trends-cured = Cured in review: { $cured } of { $count }.
insights-too-few = It takes { $count } reviewed games to tell, and you have { $games }. Games that you played elsewhere count too.
insights-no-pattern = In your { $games } games, no cause of a mistake has come up in more than one.
insights-frequency = { $count ->
    [one] Once
   *[other] { $count } times
}, in { $games } of { $all } games
insights-results = Won { $won }, drawn { $drawn }, lost { $lost }
insights-all = All { $count } causes
insights-by-colour = Results
insights-as-side = As { $side }
insights-by-phase = Accuracy by phase
insights-reviewing = Reviewing your games: { $done } of { $count }
insights-against = Against { $name }
insights-lost = Winning chances lost: { $points }
insights-positions = Where it happened
phase-opening = Opening
phase-middle-game = Middle game
phase-ending = Ending
trend-rarer = Rarer: { $earlier } → { $later } in { $games } games
trend-level = No clear change: { $earlier } → { $later } in { $games } games
trend-commoner = Commoner: { $earlier } → { $later } in { $games } games
cause-edge-chariot = Rook lifted along the edge
cause-central-general = King left in the centre
cause-home-adviser = Queen kept at home
cause-pushed-shield = Pawns pushed before the king
cause-back-rank = Back rank
cause-exposed-king = King under attack
cause-passed-pawn = Passed pawn
cause-allowed-mate = Mate allowed
cause-missed-mate = Mate missed
cause-lost-material = Material lost by force
cause-bad-capture = Wrong capture
cause-missed-capture = Capture missed
cause-missed-attack = Attack missed
cause-gave-stalemate = Stalemate given
cause-allowed-draw = Draw allowed
cause-endgame = Endgame technique
cause-king-safety = King's safety
cause-development = Development
cause-lost-time = Time lost
cause-pawn-structure = Pawn structure
cause-centre = The centre
cause-piece-activity = Piece activity
cause-bad-trade = Wrong trade
filter-rule = Rule
filter-any = Any
run-about = Three minutes · best { $best }
import-about = CSV, PGN, EPD or a pack
puzzle-store-count = Imported or of your own making: { $count }
remove-puzzles = Remove puzzles
remove-text = The built-in puzzles and everyone's scores stay. Removed puzzles come back only by importing them again.
remove-imported = The imported
remove-all = My own too
for-teachers = For teachers
puzzle-review = Missed before
puzzle-none = No puzzle fits.
kind-all = Mixed
kind-mates = Mates
kind-tactics = Tactics
filter-kind = Kind
next-puzzle = Next
total = Points
rating = Puzzle rating
game-rating = Game rating
games-played = Games
days-practised = Days practised
streak = Streak
# 4 stands for four or more.
mate-in = Mate in { $count }
run-start = Timed run
run-end = End the run
run-solved = Solved
run-best = Best
run-over = Time is up. Solved: { $solved }
import = Import puzzles...
import-title = Import puzzles
handout-title = Set homework
handout-text = Chosen: { $count }
handout-more = Choose six more
handout-pack = Save as a pack...
handout-sheet = Save a sheet to print...
sheet-title = Checkmate puzzles
sheet-answers = Answers
blindfold = Blindfold
blind-off = No blindfold
blind-soldiers = Soldiers face down
blind-side = { $side } face down
blind-all = All face down
blind-empty = Empty board
peek = Peek ({ $count })

## The sandbox

new-game = New game
begin = Start
which-game = Game
opponent-outside = Outside engine
opponent-person = Two players
opponent-fide = The opponent's rating
opponent-xiangqi = Opponent (level 1 is the easiest)
opponent-rated = Computer, about { $rating }
you = You
you-play = You are { $side }
white-sees = White sees
black-sees = Black sees
new-game-about = Choose the opponent, side and clock
level = Computer, level { $level }
your-side = Your side
turn-board = Turn the board after each move
no-clock = No clock
clock = Clock (minutes + seconds a move)
coach = Coach
coaching-warn = Warns at once
coaching-review = Only after the game
game-kind = Practice or rated
practice = Practice
practice-about = The coach warns you. Your rating stays.
rated-about = No help. The result moves your rating.
give-up-rating-title = Turn the game into practice?
give-up-rating-text = This would help you in a rated game that is not finished. That game would become practice, and no longer count for your rating.
give-up-rating = Make it practice
rating-given-up = This helps in a rated game that is not finished, so that game is now practice.
game-ended-unseen = Your game has ended. { $text }
open-file = Open a file...
library = My games
save-game = Save this game
game-saved = The game is in My games.
library-in-progress = In progress
library-empty = Every game that you play will be here.
library-count = Games: { $count }
library-added = Added: { $added }. Already here: { $duplicates }. Yours: { $mine }.
library-no-such-name = No game there has one player named “{ $name }”.
library-deleted = Deleted games
library-export = Export all as PGN...
library-left-out = Unfinished games on Lichess or under a blindfold are not exported. Left out: { $count }.
this-game = This game
game-name = A name for it
delete-game = Delete this game?
delete-game-text = It goes to the end of the list, where you can restore it.
result-won = You won
result-lost = You lost
result-draw = Draw
result-winner = { $side } won
to-game = My game
to-start = Start
to-end = End
looking-back = An earlier move. Tap the board to play on.
variation = Variation
analyse-short = Analyse
analysis-board = Analysis board
analysis-about = Play any move, and the coach answers it.
coach-barred = The coach says nothing here: this position is from a game of yours that is not finished.
chances-fall = { $before }% → { $after }%
back-to-game = To the game
overview = The whole game
next-point = Mistake
lesson-against = Lesson: { $cause }
cause-lesson = The lesson
line-about = Step through it, or move a piece to go on from here.
lines-show = Show engine lines
lines-hide = Hide engine lines
lines-searching = The engine is thinking…
write-note = Write a note
note-hint = Your note on this move
variation-promote = Move variation up
variation-delete = Delete variation
undo-change = Undo
menu-others = Other…
own-side-ask = I played this game
own-side-title = Which side were you?
add-games = Add games that you played elsewhere
add-from-lichess = From Lichess
claim-ask = Which name is yours?
claim-about = Your games join My games and are reviewed. If your name is not here, search for it below.
claim-none = Not me
claim-offer = Some of these games are mine
claim-done = Your games as { $name } are in My games: { $count }.
claim-undo = That is not me
sheet-enter = Enter a game
sheet-go-on = Finish entering
sheet-add = Move { $number }, { $side }
sheet-about = Play the moves from your score sheet. To correct one, tap it in the list.
sheet-replace = Play the right move in place of { $played }. The later moves stay.
sheet-inserting = Play the missing move { $number } for { $side }.
sheet-repair = Play the right move, or tap an earlier one that was wrong.
sheet-repair-game = Repair game { $number }
sheet-insert = Insert before it
sheet-delete = Delete it
sheet-clear = Start again
sheet-white = White's name
sheet-black = Black's name
sheet-event = Event
sheet-date = Date
sheet-bad-date = Write the date with its year first, such as 2026-12-31.
sheet-result = Result
sheet-no-result = Unknown
sheet-misfits = Moves that do not fit yet: { $count }. They will be kept only as a note.
sheet-save = Save and review
sheet-set-aside = The game that you were entering is in My games, as far as it had come.
sheet-no-variations = Only the game's own moves are repaired here. Its variations are left out.
overlays = Show on the board
share = Export or edit
pause = Pause
copy-pgn = Copy the game
paste-fen = Paste a FEN
paste-empty = The clipboard is empty. Copy something and paste it here, or type it.
export-pgn = Export as PGN...
export-png = Export a picture...
copy-fen = Copy FEN
paste-title = Paste
paste-hint = A link, a FEN, a game or a backup
edit-position = Edit the position
play-from-here = Play from here...
review-game = Review
reviewing = Reviewing: { $percent }%
review-clean = No real mistake in this game
review-graph = Winning chances
review-line = The line
review-line-on-show = Not played: { $line }
grade-best = Best
grade-good = Good
grade-find = Great
grade-inaccuracy = Inaccuracy
grade-mistake = Mistake
grade-blunder = Blunder
accuracy = Accuracy
accuracy-white = White's accuracy
accuracy-black = Black's accuracy
blunders = Blunders
unrated = Not rated
xiangqi-eyes = XiangQi eyes
show-threats = Attacked squares and hanging pieces
evaluation = Engine
pen = Draw arrows (or use the right button)
undo = Undo
redo = Redo the move
flip = Flip the board
offer-draw = Offer draw
resign = Resign
claim-draw = Claim the draw
claim-by = Claim a draw with { $played }
resign-title = Resign?
resign-text = The game ends, and cannot be taken up again.
side-resigns = { $side } resigns
draw-offered = { $side } offers a draw.
accept = Accept
decline = Decline
note-draw-declined = The opponent plays on.
rare-taken-en-passant = That was en passant: a pawn that moves two squares can be taken, on the very next move, by a pawn beside it, as if it had moved one.
rare-may-take-en-passant = A new rule: that pawn moved two squares and stands beside yours. On this move only, you may take it by stepping diagonally behind it.
rare-repetition = A new rule: when a position comes for the third time, you may claim a draw. Perpetual check is no foul here.
rare-fifty-moves = A new rule: after fifty moves each with no capture and no pawn move, you may claim a draw.
note-looked-back = That was an earlier move. This is the game as it stands.
game-turn = { $side } to move
game-check = { $side } to move, in check
game-thinking = { $side } is thinking...
game-paused = The game is paused
declared-claimed = { $reason } It has been claimed: a draw.
declared-agreed = Drawn by agreement.
declared-resigned = { $loser } resigns: { $winner } wins.
declared-resigned-drawn = { $loser } resigns, but { $winner } cannot mate: a draw.
declared-flagged = { $loser } has run out of time: { $winner } wins.
declared-flagged-drawn = { $loser } has run out of time, but { $winner } cannot mate: a draw.
take-back = Try another
play-anyway = Play it anyway
on-xiangqi-board = On a XiangQi board
use-built-in = Play the built-in opponent
games-pasted = Pasted games
encoding-other = Read it again in another encoding:
games-loading = Reading... Games so far: { $count }.
games-count = Games: { $count }.{ $faults ->
    [0] {""}
   *[other] {" "}Not opened: { $faults }.
}
games-search = Search by player, event or date
tool-move = Move
tool-erase = Erase
clear-board = Clear
set-up-fide = Set up chess
set-up-xiangqi = Set up XiangQi
to-move = To move
may-castle-short = { $side } O-O
may-castle-long = { $side } O-O-O
play = Start a game
find-mate = Find mate
searching = Looking for a mate...
mate-found = Mate in { $count }: { $line }
save-puzzle = Save
puzzle-saved = Saved as a puzzle of your own.
puzzle-known = This position is already among your puzzles, so it was not saved again.
puzzles-removed = Puzzles removed: { $count }.

## Progress and profiles

progress-no-habit = No XiangQi habit has shown itself yet.
progress-costliest = XiangQi habits
progress-misses = Times missed: { $count }
practise = Practise
progress-differences = The 22 differences
progress-practise = Choose one to practise it on fresh positions.
steps-done = Steps
profiles = Profiles
profile-name = Name
profile-add = Add a learner
profile-gone = { $name }'s profile has been deleted in another window.
backup = Back up...
backup-detail = Progress, games, homework and puzzles
backup-title = Backup
backup-about = A backup holds your progress, games, homework and own puzzles. Keep it somewhere else, or restore it under Profiles on a new device.
backup-whose = Whose
backup-mine = Only mine
backup-all = Everyone here
backup-copy = Copy as text
backup-save = Save a file
backup-share = Send or save
# Browser only
backup-ready = Your backup is ready
please-wait = One moment…
restore-file = Restore from a file...
restore-paste = Paste a backup
restore-hint = The text of a backup, which begins with XHB
restore-pupil = Take in a pupil's backup...
restore-title = Restore this backup?
restore-in-backup = In the backup
restore-here = On this device
restore-others = And { $count } more
restore-known = It goes to { $name } on this device.
restore-joins = Its learner has joined two profiles, so these become one here too: { $name }.
restore-adds = It adds { $text }. Nothing here is removed.
restore-nothing = There is nothing new in it.
restore-incomplete = The exported profile is cut short or damaged. Its whole entries can be merged, but the rest is missing.
restore-as-new = Add as new
restore-same = These two are the same person
restore-same-about = Joins them. That cannot be undone
restore-done = Restored: { $text }.
count-profiles = { $count ->
    [one] 1 learner
   *[other] { $count } learners
}
count-attempts = { $count ->
    [one] 1 attempt
   *[other] { $count } attempts
}
count-games = { $count ->
    [one] 1 game
   *[other] { $count } games
}
count-homework = { $count ->
    [one] 1 piece of homework
   *[other] { $count } pieces of homework
}
count-puzzles = { $count ->
    [one] 1 puzzle
   *[other] { $count } puzzles
}
profile-delete = Delete this profile
profile-delete-text = All of { $name }'s progress and games will go from this device for good.
class-table = Export the class as a table...
column-profile = Profile
column-points = Points
column-rating = Rating
column-solved = Puzzles solved
column-steps = Steps done
column-weak = Weak differences

## First start, settings, the rules card and keys

welcome = Welcome to XingHua
welcome-text = Learn chess, the game that the whole world plays, on XingHuaXiangQi discs: the characters that you already know.
welcome-question = Which game do you already play?
about = About
about-version = XingHua { $version }
about-name = XingHuaXiangQi is a set of discs with Chinese characters. The game played with them here is chess, by FIDE's rules.
about-licence = This is free software: you may share and change it under the GNU General Public License, version 3 or later. It comes with no warranty.
about-credits = The fonts are cut from Noto and LXGW WenKai, under the SIL Open Font License. Chess moves are generated by shakmaty. Puzzle difficulty is fitted on Lichess's ratings, and the opponents on games that people played there.
about-engine-site = Moves are judged by Stockfish 19, in the light build of Stockfish.js. It is free software under the GNU General Public License, version 3. Its source is at github.com/nmrugg/stockfish.js.
about-engine-desktop = Moves are judged by Stockfish, if it is beside this program or installed. It is free software under the GNU General Public License, version 3, from stockfishchess.org. Each review names its engine.
about-site = This site carries every licence, and the whole source of this version.
about-desktop = Every licence is in licences.txt, and the whole source in source.tar.gz, both in the archive that this program came in.
about-licences = Licences
about-source = Source code
from-xiangqi = I play XiangQi
from-chess = I play chess
language = Language · 语言
piece-style = Pieces
style-discs = Discs
style-mixed = Both
style-figures = Figures
notation = Moves are written
notation-automatic = By language
notation-letters = Nf3
notation-figures = ♘f3
notation-chinese = 马f3
notation-coordinates = g1f3
theme = Theme
theme-light = Light
theme-dark = Dark
text-size = Text size
reduced-motion = Reduce motion
mute = Mute
engine-setting = A UCI engine to judge moves and to play against (optional): its program's name or full path
rules-title = The two games at a glance
rules-same = The same in both: the chariot's move; the king is never captured and never left in check; a pinned piece still attacks.
keys = Keys
key-enter = Play the typed move; with nothing typed, go on
key-arrows = Step through a lesson or a game
key-tab = Move between buttons; Space presses one
key-escape = Cancel or close
key-undo = Take a move back; play it again
key-screens = Today, the lesson, the puzzle, the game, Progress
key-typing = On any board, just type a move.

## Lichess
play-online = Play people online
play-online-detail = On Lichess, against players from anywhere
opponent-lichess = Opponent on Lichess
lichess-about = Lichess is a free chess site, with players from all over the world. You see your discs; they see an ordinary game. With no account yet, you can make one when you sign in.
lichess-hello = Signed in as { $name }. Choose a clock, and find an opponent.
lichess-unreachable = Lichess cannot be reached from here. You can still play a friend through any chat app.
lichess-name = A name on Lichess
lichess-ongoing = Your game with { $name }
lichess-first-move = Make your first move soon, or Lichess calls the game off.
sign-in = Sign in with Lichess
sign-in-again = Sign in again
sign-in-browser = Agree on the Lichess page in your browser, then come back here.
sign-in-no-browser = No browser could be started. Paste the copied address into one.
sign-in-return = You can close this page and go back to XingHua.
sign-out = Sign out
token-paste = Paste a personal token
token-about = In place of signing in. It needs the scope board:play
token-hint = A personal token from Lichess
token-unread = That is no token, so nothing was sent. A token is one word, which begins with lip_.
token-elsewhere = That is a Lichess token. To sign in with it, paste it under Play people online.
token-title = Sign in with this token?
token-text = This token will be sent to { $text }:
token-send = Sign in
own-device = This device is my own
own-device-about = Stay signed in after closing
connection-signed-out = Not signed in
connection-expired = Signed out
connection-idle = Not connected
connection-connecting = Connecting…
connection-connected = Connected
connection-reconnecting = Reconnecting…
connection-limited = Wait { $seconds } s
connection-unreachable = No connection
connection-elsewhere = Open elsewhere
trouble-elsewhere = Another window or device is using this account.
take-over = Play here
trouble-connecting = Connecting to Lichess. A move that you make now is sent as soon as that is done.
trouble-unreachable = Lichess cannot be reached, and the clock runs on there. Check your network; we keep trying.
trouble-limited = Lichess has asked us to pause. We go on in { $seconds } s.
trouble-expired = Lichess does not accept this sign-in or token. Please sign in again.
casual = Casual
rated = Rated
ask-seek = Find an opponent
ask-player = Challenge a player
ask-anyone = Invite by link or QR code
ask-withdraw = Stop waiting
asking-seek = Looking for an opponent… Keep this page open.
asking-player = Waiting for { $name } to accept…
asking-anyone = Waiting for someone to open your link…
invitation-show = Show the link
invitation-about = Whoever opens it first plays you, on Lichess. Come back here once you have sent it: the game begins at once.
challenge-send = Challenge
challenge-accept = Accept
challenge-from = { $name } challenges you: { $terms }
fetch-games = A player's recent games
fetch-running = Fetching the games…
fair-play-short = Fair play: all help is locked until the game ends.
fair-play-correspondence = Fair play: this game's positions get no help until it ends.
denied-live-game = A game on Lichess is under way, and any help would be cheating there. Hints, the coach, analysis and other games are locked until it ends.
denied-correspondence-game = This position is from a game of yours that is under way on Lichess, so help with it would be cheating there. If that game has ended, open Play people online once.
denied-test = Tests and timed runs give no help.
move-sending = Sending your move…
move-unsent = Your move may not have arrived yet.
abort = Call the game off
rematch = Rematch
claim-win = Claim the win
draw-accept = Accept the draw
offer-own = You offer a draw.
offer-theirs = Your opponent offers a draw.
take-back-own = You have asked to take your move back.
take-back-theirs = Your opponent asks to take a move back.
take-back-accept = Allow it
opponent-going = Your opponent has left. In { $seconds } s you can claim the win.
opponent-gone = Your opponent has left.
declared-left = { $loser } left the game. { $winner } wins.
declared-ruled = Lichess has ended the game.
lichess-refused = Lichess refuses: { $text }
lichess-not-sent = No answer came from Lichess. Please try again.
lichess-not-allowed = This token may not play. It needs the scope board:play.
lichess-not-signed-in = The sign-in was not completed.
lichess-signed-out = Signed out. Lichess has revoked the token.
lichess-not-revoked = Signed out here, but Lichess could not be told. Revoke the token in your account's settings there.
lichess-no-such-player = Lichess has no player named “{ $text }”.
lichess-no-games = { $text } has finished no standard game there.
lichess-no-opponent = The wait has ended with no game. You can try again.
lichess-challenged = { $text } challenges you on Lichess.
lichess-challenge-gone = That challenge has been withdrawn.
lichess-declined = { $text } declines: { $reason }
lichess-turned-down = A challenge from { $text } was declined for you: { $reason }
lichess-unplayable = You have a game on Lichess that cannot be played here. Please finish it there.
lichess-no-such-game = Lichess has no such game for this account.
lichess-move-refused = Lichess did not take that move. The board shows the game as it stands there.
lichess-no-take-back = Your opponent does not allow the take-back.
lichess-offer-dropped = Lichess did not pass that on. It may be too early or too soon after the last one, or this game may not allow it.
lichess-aborted = The game was called off before both had moved. It does not count.
declining-generic = not this time.
declining-later = not now, perhaps later.
declining-too-fast = the clock is too fast.
declining-too-slow = the clock is too slow.
declining-time-control = not with this clock.
declining-rated = only rated games.
declining-casual = only casual games.
declining-standard = only standard chess is played here.

## A game by messages
opponent-link = Friend
link-game-new = Play by messages
link-game-new-detail = With a friend, in any chat app. No account
link-game-about = Make a move and send the link. Your friend opens it, moves, and sends one back.
own-name = Your name
friend-name = Your friend's name (optional)
pieces-title = Which pieces do you want to see?
link-game-with = Game with { $name }
due-move = Your move (move { $number })
due-send = You have not sent the link yet
due-none = Waiting for a reply
link-game-move = After your move, you get a link to send back.
link-game-offered = To decline, just make your move.
link-game-send = Now send the link to your friend.
link-game-wait = Paste the link into your chat, and wait for the one that comes back.
link-game-copy = Copy the link
link-game-again = Copy it again
link-game-result = Send the result
link-game-paste = Paste the reply
link-game-hint = Your friend's link
link-game-offer-later = Make your move first, then offer the draw. The two go in one link.
link-game-elsewhere = This link also has moves that you made in another browser or on another device.
stale-old = That is an old link. The game has gone on since, and nothing was changed.
stale-own = That is your own link. It is for your friend to open.
stale-differs = At move { $number }, that link differs from the game as it is known here. Nothing was changed.
stale-over = That link is out of date: the game is over. Nothing was changed.
stale-unoffered = That link agrees to a draw that you have not offered. Nothing was changed.
link-copy = Copy the link
link-damaged = This link is damaged or cut short. Ask for it again, and copy all of it.
link-newer = This link comes from a newer version of XingHua. Reload the page, or update the program.
link-unknown = That is no link of XingHua's, and no file.
link-no-homework = There is no homework in that.
link-no-site = This link works when it is pasted into XingHua. For one that opens with a tap, and a QR code, give the site's address under Settings, “Tools, and for teachers”.
link-no-code = This is too much for a QR code. Send the link or the file.
site-setting = The site's address, for the links that you send

## Homework
screen-homework = Homework
screen-class = Collect homework
handout-puzzles = Puzzles
handout-own = Set up a mate
handout-add = Add to the homework
handout-paper = Sheet or pack
homework-make = Make homework
homework-title = A title, such as “Week 3”
homework-file = Save as a file...
homework-sent-about = Pupils who open it land in the homework. They send receipts back, which you paste under Collect homework.
homework-pack = A pack of puzzles
homework-begin = Begin
homework-on = On with the homework
homework-so-far = { $done } of { $total } done. You can send a receipt at any time.
homework-finished = All done. Copy your receipt, and paste it into the class's chat.
homework-hand-in = Done. Send your receipt
homework-drop = Take it off Today
item-missing = Not in this version
item-given-away = You saw the answer. Try it again tomorrow
item-unknown = An item is puzzle:ID, lesson:ID or fen:FEN.
receipt-copy = Copy my receipt
receipt-sign = Who is the receipt from?
receipt-signed = Your receipt is signed { $name } #{ $tag }.
receipt-caveat = A receipt is made on the pupil's own device. It is no proof against cheating.
receipt-at = Line { $line }: { $cause }
receipt-after = Line { $line }, after “{ $text }”: { $cause }
receipt-damaged = this receipt is damaged or cut short. Ask for it again.
receipt-newer = this receipt comes from a newer version of XingHua.
class-about = Copy the class's whole chat, whatever else is in it, and paste it here. The receipts are picked out and put in a table.
class-paste = Paste the chat
class-hint = The chat, with the receipts in it
class-file = Open a chat's file...
class-csv = Save as CSV...
class-link = The homework's link
class-drop = Clear this table
class-drop-text = The receipts for “{ $name }” will go from this device: { $count }. Only pasting the chat again brings them back.
class-no-receipt = No receipt yet.
chat-receipts = That chat has receipts in it. A teacher pastes it under Collect homework.
class-none = There is no receipt in that text. A receipt is one word, which begins with XHR1.
class-item = No. { $number }
class-count = Receipts: { $count }. Finished: { $finished }.
class-hard = Hard: { $item }. { $stumbled } of { $tried } stumbled.
class-legend = Green: right at once. Red: with a wrong move or help. × tried, not solved. · not begun.
column-homework = Homework
column-done = Done
column-total = Items
column-stars = Stars
column-stumbled = Stumbled
limit-link = This is too much for one link: the limit is 8 KB.
limit-title = The title is too long: the limit is 120 letters, or 40 Chinese characters.
limit-items = Homework has at most 100 items.
limit-chat = The chat is too long: the limit is 10 MB.
limit-receipts = The chat has too many links and receipts: the limit is 5,000.
limit-added-games = At most 10,000 games can be added from one file.
play-homework = Type an item's number to do it. “homework” brings you back to this list, with your receipt.
play-receipt = Your receipt, for the teacher:
play-link-game = Type a move. Also: draw (after your move to offer one, before it to accept or claim), resign, quit.
play-send = The link for your friend:
