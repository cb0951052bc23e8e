package show

import "cmp"

// A Game tells [Play] the rules of a game for two, with nothing hidden and no chance. Positions
// are compared with ==, and are seen from the player to move.
type Game[P comparable] struct {
	Start P
	// Moves lists what the player to move may do. The game ends where there is nothing.
	Moves func(P) []Move[P]
	// Board draws a position. If it is nil, a position reads as fmt prints it.
	Board func(P) []Row
	// Misere makes the player who cannot move the winner instead of the loser.
	Misere bool
	// Score names what moves win, in the plural: "tricks". If it is set, each player seeks the
	// greatest lead in points, and it does not matter who moves last.
	Score string
	// Sides may name the player who starts and the other: {"West", "East"}.
	Sides [2]string
}

// A Move is one choice in a [Game].
type Move[P comparable] struct {
	Label  string // names the move on its button and in the record of play
	To     P
	Again  bool // the same player moves next
	Points int  // won by the player who moves or, if negative, by the other
	// Row and Column, from 1, are the cell of the board that makes this move when clicked. Without
	// them it is the one cell whose text is the label, or else a button under the board.
	Row, Column int
}

// Play solves a game and lets the reader play it against the perfect player, from either side,
// in JupyterLab and in exported notes. Where no script runs, as in print or in a notebook that is
// not trusted, it is a picture of the start.
//
// It takes time in proportion to the moves of all positions, and each position that a reader can
// reach adds some 50 bytes to the notebook. It panics if play can repeat a position, or if there
// are over 200,000 positions, or over 10,000 that a reader can reach.
//
// Options: [Alt].
func Play[P comparable](caption string, game Game[P], options ...Option) {
	if game.Moves == nil {
		misuse("Play", "game.Moves is nil")
	}
	offerGame(caption, numbered(game), options)
}

// A numberedGame has numbers for positions, from 0 for the start.
type numberedGame struct {
	Game[int]
	name func(position int) string
}

func numbered[P comparable](game Game[P]) numberedGame {
	var positions pool[P]
	g := numberedGame{
		Game: Game[int]{Start: positions.add(game.Start), Misere: game.Misere, Score: game.Score, Sides: game.Sides},
		name: func(id int) string { return text(positions.items[id]) },
	}
	g.Moves = func(id int) (moves []Move[int]) {
		for _, m := range game.Moves(positions.items[id]) {
			moves = append(moves, Move[int]{m.Label, positions.add(m.To), m.Again, m.Points, m.Row, m.Column})
		}
		return moves
	}
	if game.Board != nil {
		g.Board = func(id int) []Row { return game.Board(positions.items[id]) }
	}
	return g
}

func offerGame(caption string, game numberedGame, options []Option) {
	s := gather("Play", options)
	withRecorder(func(r *recorder) {
		if r != nil {
			misuse("Play", "a game cannot be a frame of %s; show.Board draws one position", r.function)
		}
	})
	if game.Misere && game.Score != "" {
		misuse("Play", "game.Misere and game.Score are both set; a game is won by its last move or on points")
	}
	if game.Board == nil {
		game.Board = func(p int) []Row { return []Row{{Label: game.name(p)}} }
	}
	data := encodeGame(game, solveGame(game))
	board := game.Board(game.Start)
	plain := boardText(board)
	alt := cmp.Or(s.alt, "The start of a game. "+plain)
	image := drawing{Canvas: drawBoard(board), alt: alt}.img(caption)
	display(map[string]string{mimeHTML: playerHTML("game", caption, data, image) + scriptHTML(playerScript), mimePlain: captioned(caption, plain)})
}
