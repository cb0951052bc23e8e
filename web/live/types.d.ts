// What Go, the page and the workers say to each other. The Go side is in kernel/internal/live.

/** One chapter, or one copy of a homework. */
export interface Chapter {
  name: string;
  /** Its place in Book.chapters. */
  inBook: number;
  cells: Published[];
  /** Only a homework has it here. */
  notebook: Notebook | null;
  homework: boolean;
  /** testcell.Forbidden */
  forbidden?: string[];
  hasRemovedCode: boolean;
  /** The notebook's folder on the disk that programs see. */
  folder: string;
  /** The scripts of each pack, in order, by the worker that takes it. */
  packs: Record<'planner' | 'builder', string[][]>;
  scripts: {worker: string; math: string; players: string};
}

/** Where a page is, and under what it keeps its reader's work. */
export interface Site {
  /** Of the scripts. */
  folder: URL;
  prefix: string;
  /** The path of a homework's page, or ''. */
  copy: string;
}

/** What tells a course, or a homework, and its cells from others. */
export interface Book {
  /** Digests of its folder's name and of its title. */
  signs: string[];
  /** Its module is the lecturer's own. */
  hasModule: boolean;
  chapters: Outline[];
}

/** All the published cells of a chapter, prose too, each followed by its snippets. */
export interface Outline {
  name: string;
  digest: string;
  cells: Outlined[];
}

/** match.Cell */
export interface Outlined {
  kind: string;
  name?: string;
  id?: string;
  text: string;
}

/** A cell as the lecturer wrote it. */
export interface Published {
  /** The value of data-live on its element. */
  key: string;
  /** A snippet is Go inside prose; an answer is Markdown for a student to write. */
  kind: 'code' | 'snippet' | 'answer';
  number: number;
  /** The place in Chapter.notebook of the cell, or of the one that holds it. */
  index: number;
  /** Its place in the chapter's Outline. */
  place: number;
  source: string;
  /** The start of an answer's source, which the page shows as prose. */
  question?: string;
  /** Of a self-check: what follows its source, unseen. */
  checks?: string;
  points?: number;
  locked?: boolean;
  skipped?: boolean;
  test?: 'visible' | 'hidden';
}

export interface Notebook {
  cells: NotebookCell[];
  metadata: {lectern_homework?: {seed?: string}};
  nbformat_minor?: number;
}

export interface NotebookCell {
  cell_type: string;
  id?: string;
  source: string | string[];
  metadata: {nbgrader?: {grade_id?: string}};
  attachments?: Attachments;
  outputs?: object[];
  execution_count?: number | null;
}

/** Files in base64, by name and then by type. */
export type Attachments = Record<string, Record<string, string | string[]>>;

export interface Source {
  number: number;
  source: string;
  traced?: boolean;
}

/** engine.Failure */
export interface Failure {
  Name: string;
  Message: string;
  Cell?: number;
  Line?: number;
  Detail?: string[] | null;
}

export type Output = {stream: 'stdout' | 'stderr'; text: string} | {forms: Record<string, string>; id?: string; replaces?: boolean; isValue?: boolean};

export interface Written {
  stream: 'stdout' | 'stderr';
  data: Uint8Array;
}

/** Files by their absolute path. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

/** What the planner needs to judge a homework's test. */
export interface Test {
  points: number;
  /** The numbers of the cells that the student has written. */
  answers: number[];
  forbidden: string[];
}

/** Where and why a cell is run. */
export interface Occasion {
  folder: string;
  test?: Test;
  /** Which of a test's cases is next. */
  case: number;
}

/** Why a test that has run to its end may not get all its points. */
export interface Doubt {
  kind: 'forbidden' | 'complaint' | 'unclear' | 'points' | 'race';
  details?: string[];
}

/** What the planner makes of a cell, after the cells above it. */
export interface Plan {
  failure?: Failure;
  /** Names the run to the planner. It is absent if there is nothing to run. */
  run?: number;
  /** The program. */
  source?: string;
  /** All of the program's input, in place of the keyboard. */
  input?: string;
  args?: string[];
  env?: string[];
  /** It starts goroutines. */
  concurrent?: boolean;
}

/** What a name means. */
export interface Hint {
  signature: string;
  /** The first lines of its documentation. */
  doc: string;
}

/** The planner's answers to one who is typing, by the question. */
export interface Help {
  complete: string[] | null;
  describeName: Hint;
  /** Among a call's arguments, of the function. */
  describeCall: Hint;
  check: Failure | null;
  format: string | null;
}

export interface Built extends Plan {
  program?: Uint8Array<ArrayBuffer>;
}

/** What the planner makes of a program's streams, and of its end. */
export interface Heard {
  outputs?: Output[];
  /** The number of the earlier cell that is being run. */
  rerun?: number;
  failure?: Failure;
  doubt?: Doubt;
  /** Plan again: the program stopped in an earlier cell, or a test has another case. */
  again?: boolean;
  case?: number;
}

/** All that decides what a program does, so that it does the same when it is started again. */
export interface Job {
  program: Uint8Array<ArrayBuffer>;
  args: string[];
  env: string[];
  input?: string;
  files: Files;
  folder: string;
  seed: Uint32Array;
  /** What the clock has said so far. */
  times: bigint[];
  /** The lines typed so far; null ends the input. */
  answers: (string | null)[];
  unwind: boolean;
  memory: number;
}

export type Ending =
  | {kind: 'exit'; status: number}
  | {kind: 'input'; times: bigint[]}
  | {kind: 'deep'; times: bigint[]}
  | {kind: 'crash'; message: string};
