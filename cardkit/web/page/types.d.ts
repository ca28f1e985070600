// The shapes of the JSON that the server sends. Only the type checker reads this file.

export interface Card {
  id: string;
  text: string;
  face: string;
  colour: string;
  name: string;
  marked: boolean;
  title: string;
  corner: string;
  rules: string;
}

export interface Pile {
  id: string;
  kind: "stack" | "fan" | "column" | "tile";
  row: number;
  column: number;
  label: string;
  short_label: string;
  name: string;
  face_down: number;
  cards: Card[];
  marked: boolean;
  seat: number | null;
  role: "hand" | "played" | null;
}

export interface Amount {
  word: string;
  least: number;
  most: number;
}

/** The moves that are one word and several cards. `groups` is null if any of the cards will do. */
export interface Several {
  word: string;
  least: number;
  most: number;
  ids: string[];
  choices: string[];
  labels: string[];
  groups: string[][] | null;
}

export interface Move {
  text: string;
  label: string;
  verb: string;
  seat: number | null;
  sources: string[];
  targets: string[];
  amount?: Amount;
  cards?: Several;
}

export interface Scores {
  totals: number[];
  hands: number[][];
  target: number | null;
  label: string;
  pegged: boolean;
}

export interface Scene {
  piles: Pile[];
  captions: string[];
  notes: { seat: number; text: string }[];
  prompt: string | null;
  amounts: { label: string; amount: number }[];
  scores: Scores | null;
  hopeless: string | null;
  ending: string | null;
}

export interface Moment extends Scene {
  text: string;
  wait: boolean;
  /** Only in a look back: 0 for this hand, and 1 for the last. */
  hand?: number;
}

export interface Outcome {
  scores: number[];
  winners: number[];
  drawn: boolean;
  reason: string | null;
}

export interface ChatLine {
  id: string;
  seat: number;
  name: string;
  text: string;
}

export interface Links {
  keys: (string | null)[];
  invitation: string;
  is_local: boolean;
  host: string | null;
}

/** All that one seat is told: `Seat.as_dict()`, and then what the server adds. */
export interface View extends Scene {
  /** Null for someone who watches. */
  seat: number | null;
  seats: string[];
  teams: number[][] | null;
  to_move: number | null;
  made: number;
  revision: number;
  moments: Moment[];
  moves: Move[];
  early: Move[];
  chosen: string | null;
  ready: number[];
  news: string[];
  hints: string[];
  can_undo: boolean;
  can_redo: boolean;
  stopped: { seat: number | null } | null;
  outcome: Outcome | null;

  game: string;
  title: string;
  is_patience: boolean;
  options: Record<string, string>;
  names: string[];
  deal: "shuffled" | "winnable" | "numbered" | "seed";
  number: string;
  code: string | null;
  safe_moves: boolean;
  forced_moves: boolean;
  assisted: boolean;
  pace: number;
  people: number[];
  host: number;
  levels: string[];
  away: number[];
  hints_on: boolean;
  compiling: boolean;
  next: string | null;
  present: number[];
  progress: number | null;
  trouble: string | null;
  waiting: boolean;
  open: number[];
  left: number[];
  rematch: number[];
  tally: { games: number; wins: number[] };
  chat: ChatLine[];
  limits: { name: number; chat: number };
  watchers: number;
  order: "" | "suit" | "rank";
  notice: string | null;
  can_look_back: boolean;
}

/** What the table shows at one time: a view, or one of the moments that led to it. */
export interface Frame extends View {
  moment?: {
    text: string;
    wait: boolean;
    endsHand: boolean;
    /** In a look back, which hand it is from, and its place among all the moments. */
    past?: { hand: number; at: number; of: number };
  };
}

export interface Hint {
  move: string | null;
  text: string;
}

export interface Review {
  text: string;
  rewind_to: number | null;
  move: string | null;
}
