// What the server sends: see class.go, and Mark in the gradebook.

export interface Mark {
  owner: string;
  column: string;
  value: string;
  digest?: string;
  changed?: boolean;
  conflict?: boolean;
}

export interface Problem {
  name: string;
  heading: string;
  points: number;
  isTest: boolean;
}

export interface Student {
  id: string;
  name: string;
  group?: string;
  lot: string;
  file: string;
  absence?: 'missing' | 'not graded';
  sum: string;
  total: string;
  status: string;
  isLate: boolean;
  feedback: string;
  items: {automatic: string; mark: Mark; comment: Mark}[];
  versions?: {file: string; isLate: boolean}[];
  choice: Mark;
  penalty: Mark;
  adjustment: Mark;
  override: Mark;
  comment: Mark;
}

export interface Class {
  revision: number;
  title: string;
  max: number;
  problems: Problem[];
  source: string;
  renamings: number;
  late: Mark;
  ids: string[];
  changed?: Student[];
  notes?: string[];
  uploads?: string[];
}

export interface Shown {
  html: string;
  digest?: string;
}
