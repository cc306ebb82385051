// The parts of the tools' results that the command line looks at. docs/reference.md defines them.

export interface Post { author: string; body?: string; createdAt?: string; untrusted?: boolean }

/** An entry of an index has a `summary` in place of the `body`. */
export interface Comment extends Post {
  id: string;
  file: string;
  line: number;
  endLine: number;
  summary?: string;
  suggestion?: string;
  hasSuggestion?: boolean;
  hasPatch?: boolean;
  now?: { line: number; text: string };
  origin?: 'original' | 'fix' | 'outside';
  earlier?: { id: string; reply: string };
  lastReply?: { author: string; summary: string; untrusted?: boolean };
  anchor?: 'exact' | 'changed' | 'deleted' | 'unknown';
  code?: string;
  /** Given only for text. */
  difference?: string;
  replies?: Post[];
  also?: { id: string; author: string }[];
  severity?: string;
  verdict?: string;
  check?: string;
  checks?: string[];
  link?: string;
  resolved?: boolean;
  answered?: boolean;
  applied?: boolean;
}

export interface Purpose {
  description?: string;
  issues?: { number: number; repository?: string; title: string; body: string; untrusted?: boolean }[];
  files?: { path: string; additions: number; deletions: number }[];
  moreIssues?: number;
  moreFiles?: number;
}

export interface Status {
  state: string;
  pr?: { number: number; title: string; link: string; base: string } & Purpose;
  below?: number[];
  reasons: { code: string; detail: string }[];
  comments: { unanswered: number; answered: number };
  checks: {
    passed: number; failed: string[]; running: string[]; neutral?: { name: string; title: string }[]; inherited?: string[];
    moreFailed?: number; moreRunning?: number; moreNeutral?: number; moreInherited?: number;
  };
  reviewers: { login: string; state: string }[];
  moreReviewers?: number;
  rounds?: { count: number; findings: number[]; lines: { first?: number; now?: number } };
  following?: { rounds: number; maxRounds: number };
}

export interface Review { success: boolean; status: string; message?: string; error?: string; comments?: Comment[] }

export interface Outcome { id: string; success: boolean; status: string; replied?: boolean; file?: string; message?: string; comment?: Comment }
