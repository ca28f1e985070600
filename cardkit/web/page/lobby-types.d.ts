// The shapes of what the server tells the first page. Only the type checker reads this file.

export interface GameOption {
  name: string;
  value: string;
  start: string;
  allowed: string;
  choices: string[] | null;
  label: string;
  meaning: string;
  labels: [string, string][];
  advanced: boolean;
}

/** A pile in a small picture. Each card is its face and its colour. */
export interface SmallPile {
  kind: "stack" | "fan" | "column" | "tile";
  row: number;
  column: number;
  face_down: number;
  seat: number | null;
  role: "hand" | "played" | null;
  cards: [string, string][];
}

/** What `cardkit.describe` returns, and the bots to offer, each with a player's word for it. */
export interface Game {
  name: string;
  title: string;
  summary: string;
  rules: string;
  players: number;
  teams: number[][] | null;
  usual_bot: string;
  usual_partner: string;
  opponents: [string, string][];
  is_patience: boolean;
  has_numbered_deals: boolean;
  options: GameOption[];
}

/** A game as the first page lists it. One that the server cannot load has only its name. */
export interface ListedGame extends Game {
  sample: SmallPile[];
}

/** What a player chose on a game's form the last time. */
export interface Habits {
  options?: Record<string, string>;
  seats?: string[];
  names?: string[];
  isWinnable?: boolean;
}
