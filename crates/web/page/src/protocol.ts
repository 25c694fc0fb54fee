// Generated from src/protocol by `UPDATE_PROTOCOL=1 cargo test -p kaligono-web`.

/**
 * What a page is looking at.
 */
export type AnalysisRequest = { "type": "look", serial: number, node: number, lines: number, threat: boolean, } | { "type": "lookAway" };

/**
 * The search so far.
 */
export type AnalysisView = {
/**
 * The position on the board, even if the search is for the threat in it.
 */
fen: string, threat: boolean, depth: number,
/**
 * Nodes a second.
 */
speed: number,
/**
 * White's wins, draws and Black's wins, in thousandths.
 */
wdl: [number, number, number], lines: Array<LineView>, tablebase: string | null, };

/**
 * An answer to a card.
 */
export type Attempt = {
/**
 * The move; empty for giving up.
 */
text: string,
/**
 * Only the first answer decides when the card comes back.
 */
first: boolean, };

/**
 * A position in which the player went wrong.
 */
export type CardView = { id: number, game: number, heading: Heading, diagram: Diagram, legal: Array<Gesture>, played: LineMove, fault: Fault, };

/**
 * The milliseconds left when the message was sent.
 */
export type ClocksView = { white: number, black: number, running: Side | null, };

/**
 * A position, as much as it takes to draw it.
 */
export type Diagram = { fen: string, turn: Side, check: boolean, lastMove: LineMove | null, };

/**
 * A change at one node.
 */
export type Edit = { "type": "play", moves: Array<string>, } | { "type": "comment", text: string, } | { "type": "promote" } | { "type": "makeMainLine" } | { "type": "delete" } | { "type": "undoDelete" };

/**
 * The engine's settings that the page can change.
 */
export type EngineSettings = { threads: number, hash: number, ownBook: boolean, bookFile: string, syzygyPath: string, };

/**
 * A message from the page. Each gets a reply with the same `id`, after any updates that it causes.
 */
export type Envelope = { id: number, request: Request, };

/**
 * What is wrong with a move.
 */
export type Fault = { side: Side, label: 'inaccuracy' | 'mistake' | 'blunder', glyph: string, reason: string,
/**
 * Best play from before the move.
 */
better: Array<LineMove>,
/**
 * Best play from after it.
 */
refutation: Array<LineMove>, };

/**
 * The start of a file that holds more than one game.
 */
export type FileContents = { games: Array<FileGame>, errors: Array<string>,
/**
 * The file goes on after these.
 */
more: boolean, };

/**
 * A game in a file.
 */
export type FileGame = {
/**
 * Counts from 1.
 */
number: number, heading: Heading, moves: number, };

/**
 * One page of the games that match a search.
 */
export type GameList = { total: number, games: Array<ListedGame>, };

/**
 * What a player can do.
 */
export type GameRequest = { "type": "start" } & NewGame | { "type": "resume", game: number, } | { "type": "rematch" } | { "type": "move", fen: string, text: string, } | { "type": "seat", side: Side, player: Player, } | { "type": "takeback" } | { "type": "hint" } | { "type": "moveNow" } | { "type": "offerDraw" } | { "type": "acceptDraw" } | { "type": "declineDraw" } | { "type": "resign" };

/**
 * The game as it stands.
 */
export type GameView = { nodes: Array<TreeNode>,
/**
 * The moves of the side to move; none once the game is over.
 */
legal: Array<Gesture>, white: Player, black: Player, clocks: ClocksView | null,
/**
 * The result in words.
 */
ending: string | null, result: string, drawOffer: Side | null, thinking: boolean,
/**
 * The game is the terminal's, and the page only shows it.
 */
spectating: boolean, pgn: string, };

/**
 * One way to make a legal move on the board. The four promotions count as one.
 */
export type Gesture = { from: string, to: string, promotes: boolean, };

/**
 * How the game stood at one node.
 */
export type GraphPoint = { node: number,
/**
 * White's winning chance, from 0 to 100.
 */
chance: number, fault: Fault | null, };

/**
 * What tells one game from another. What is not known is empty.
 */
export type Heading = { white: string, black: string, event: string, date: string, result: string, };

/**
 * What an import did.
 */
export type Imported = { added: number, duplicates: number, failed: number,
/**
 * Why the first games that failed did so.
 */
errors: Array<string>, };

/**
 * A move that was played or is proposed.
 */
export type LineMove = { number: number, side: Side, san: string, from: string, to: string, };

/**
 * One of the best lines.
 */
export type LineView = { score: string, centipawns: number, moves: Array<LineMove>, };

/**
 * A game in the library.
 */
export type ListedGame = { id: number, heading: Heading, opening: string, moves: number,
/**
 * It was begun on this page and is not over.
 */
resumable: boolean, };

/**
 * The terms of a game.
 */
export type NewGame = { start: Start, white: Player, black: Player,
/**
 * Minutes and seconds a move, as in `5+3`.
 */
clock: string | null,
/**
 * The engine's time for a move when there is no clock.
 */
thinkSeconds: number, };

/**
 * Who moves for a side. An engine with no `elo` plays at full strength.
 */
export type Player = { "kind": "human" } | { "kind": "engine", elo: number | null, };

/**
 * What is known of a position without a search.
 */
export type PositionView = { fen: string, legal: Array<Gesture>, ending: string | null, terms: Array<TermView>, };

/**
 * How a player's practice stands.
 */
export type Practice = { card: CardView | null, cards: number, due: number, solved: number,
/**
 * Each kind of mistake and how often it was made, the commonest first.
 */
weaknesses: Array<[string, number]>,
/**
 * How many of the player's games have no review yet.
 */
unreviewed: number, };

/**
 * What the page wants, by the part of the server that does it.
 */
export type Request = { "to": "game" } & GameRequest | { "to": "study" } & StudyRequest | { "to": "analysis" } & AnalysisRequest | { "to": "settings" } & EngineSettings;

/**
 * The coach's view of a game's main line.
 */
export type ReviewView = {
/**
 * One for the start position, and one for each move.
 */
points: Array<GraphPoint>,
/**
 * White's and Black's, from 0 to 100.
 */
accuracy: [number | null, number | null], };

/**
 * Which games to list. An empty field matches all.
 */
export type Search = { player: string, opening: string, result: string, from: string, until: string, offset: number, limit: number, };

/**
 * White or Black.
 */
export type Side = "white" | "black";

/**
 * Where a game starts.
 */
export type Start = { "text": string } | { "study": { serial: number, node: number, } };

/**
 * What can be done on the analysis board.
 */
export type StudyRequest = { "type": "new", start: string, } | { "type": "open", game: number, } | { "type": "openPlayed" } | { "type": "review" } | { "type": "edit", serial: number, node: number, edit: Edit, };

/**
 * The analysis board as it stands.
 */
export type StudyView = {
/**
 * Changes whenever another game is put on the board.
 */
serial: number, heading: Heading, nodes: Array<TreeNode>,
/**
 * The node to show, if the page should go to another.
 */
focus: number | null, pgn: string, review: ReviewView | null, reviewing: boolean, };

/**
 * One term of the classical evaluation, in centipawns for each side.
 */
export type TermView = { name: string, white: number, black: number, };

/**
 * A place in a game: its start, or a move and the position after it.
 */
export type TreeNode = { id: number, parent: number | null,
/**
 * The main move comes first.
 */
children: Array<number>, diagram: Diagram,
/**
 * The number of the move that leads here.
 */
number: number, san: string,
/**
 * The move in words, for screen readers.
 */
spoken: string, glyphs: string, intro: string, comment: string, opening: string | null, };

/**
 * A message to the page.
 */
export type Update = { "type": "reply", id: number, error: string | null, } | { "type": "notice", text: string, warning: boolean, } | { "type": "game" } & GameView | { "type": "hint", fen: string, hint: LineMove, } | { "type": "study" } & StudyView | { "type": "position" } & PositionView | { "type": "analysis" } & AnalysisView | { "type": "settings" } & EngineSettings | { "type": "importing", fraction: number, } | { "type": "reviewing", fraction: number, } | { "type": "libraryChanged" };

/**
 * What the coach says of an answer.
 */
export type Verdict = { san: string,
/**
 * The position after it.
 */
diagram: Diagram,
/**
 * Why it will not do; `None` if it solves the card.
 */
objection: string | null, };
