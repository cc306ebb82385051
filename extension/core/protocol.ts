// The conversation with the Go core. INTERNALS.md describes it; core/protocol is the other side.

export const PROTOCOL_VERSION = 1;

/** A name in core/protocol/operations.go. */
export type Operation = string;

export interface Environment {
  folders: { name: string; path: string; realPath: string }[];
  nested: string[];
  window?: string;
  /** Set when a caller in the editor works in a worktree of its own, in place of the window's folders. */
  isOtherCheckout?: boolean;
  ghHost: string;
  /** The names of gh's token variables that are set, never their values. */
  tokenVariables?: string[];
  /** The job of Actions that this process runs in. */
  ownJob?: { run: string; key: string };
  now: number;
  trusted?: string[];
  client?: { name: string; tools: Record<string, string> } & Wording;
}

/** How messages differ for someone who does not call tools. core/present/caller.go is the other side. */
export interface Wording {
  /** The command or the flag for each tool and input. */
  commandLine?: Record<string, string>;
  printsText?: boolean;
}

export interface Options {
  unbounded?: boolean;
  tokenBudget?: number;
  byClick?: boolean;
  unseen?: boolean;
  seen?: Record<string, string>;
  carry?: unknown;
  mostWaitSeconds?: number;
  mostBytes?: number;
  stopAt?: number;
  reviewSeconds?: number;
  review?: unknown;
  shown?: string[];
  headStart?: string;
}

export interface Call {
  operation: Operation;
  input?: unknown;
  options?: Options;
  environment: Environment;
}

export interface Result<Value = unknown> {
  value: Value;
  notes: string[];
  failed: boolean;
  /** In a wait: sleep until `at`, then run `operation` with the same input, and `carry` in its options. */
  again?: { operation: Operation; at: number; progress: string; carry: unknown };
}

export type Memory = Record<string, unknown>;

/** UTF-8 travels as a string, anything else as base64. */
export type Bytes = string | { base64: string };

export interface Command { dir: string; args: string[]; stdin?: string }
export interface Source { content: Bytes; realPath: string; isLink?: true }
export interface Output { exitCode: number; stdout: Bytes; stderr: Bytes }
/** A part of a program's output with the handle to the rest, or the last part with how the program ended. */
export type Piece = { stdout: string; rest: number } | Output;

/** Zero-based, in UTF-16 code units, as in VS Code. */
export interface Span { start: { line: number; character: number }; end: { line: number; character: number } }
export interface FileEdit { path: string; text: string; edits: { range: Span; newText: string }[] }
export type EditResult = 'saved' | 'wasDirty' | 'notSaved' | 'changed' | { failure: string };

/** A table in a repository's cache or journal, and how it is kept. `TableSpec` in core/host/table.go explains the flags. */
export interface TablePlace {
  gitDir: string; table: string; isJournal?: boolean; isShared?: boolean; isLarge?: boolean; isStrict?: boolean; isFromLogs?: boolean;
}
/** An entry that is null is removed. */
export type Entries = Record<string, unknown>;

export interface Description { id: number; kind: string; size: number; marked: boolean; markedInCode?: boolean; keys: string[]; children: number[] }
export interface ThreadsCopy { texts: (string | null)[]; entries: unknown[] }
/** `name` is the path within the repository at `root`. */
export interface ReviewFile { path: string; root: string; name: string; text: string; base?: string; onDisk: boolean; lossy?: boolean }
export interface ReviewEnd { type?: string; reason?: string; dump?: ThreadsCopy }

/** Each kind of request, as a function from its parameters to its value. */
export interface Requests {
  git: (params: Command) => Output;
  gh: (params: Command) => Output;
  /** Runs gh and gives the first megabyte of its output with a handle, or gives the next piece for a handle. gh waits meanwhile. */
  ghPiece: (params: Command | { rest: number }) => Piece;
  /** Writes are a second apart, and one that has begun is not cancelled. */
  ghWrite: (params: Command) => Output;
  /** Reads an unsaved buffer or a file, if it really lies under the root and is within the limit. */
  readSource: (params: { root: string; path: string; limit?: number }) => Source;
  /** Reads a small file with its version. */
  readStore: (params: { path: string }) => { content: Bytes; version: string; modified: number };
  /** Replaces it atomically, if that version still holds. */
  writeStore: (params: { path: string; version: string; content: string }) => true;
  /** Says from git's own files which worktree and branch hold a folder. */
  worktree: (params: { dir: string }) => { root?: string; gitDir?: string; commonDir?: string; branch?: string };
  /** Reads a table of the cache or the journal. */
  recall: (params: TablePlace) => string;
  /** Stores some of its entries. */
  remember: (params: TablePlace & { entries: Entries }) => true;
  /** Waits until no other process is writing in these repositories, and holds them until the operation ends. */
  lock: (params: { gitDirs: string[] | null }) => true;
  /** Gives the roots to search from, or a copy of the comments if the review service is already known. */
  copilot: (params: object) => { version: string; dump?: ThreadsCopy; roots?: { name: string; id: number }[] };
  /** Describes some of Copilot's objects. */
  describe: (params: { ids: number[]; mark: string }) => Description[];
  /** Remembers the review service, and copies its comments. */
  threads: (params: { holder: number; listKey: string }) => ThreadsCopy;
  /** Discards one comment in Copilot's panel. */
  discard: (params: { handle: number }) => true;
  /** Runs Copilot's `codeReview.run`. */
  review: (params: { files: ReviewFile[] }) => ReviewEnd;
  /** Runs one of the commands of Copilot's panel. */
  panelReview: (params: { command: string; files: ReviewFile[] | null }) => ReviewEnd;
  /** Edits files that still hold the expected text: through the editor if there is one, and otherwise on disk. */
  edit: (params: { files: FileEdit[] }) => EditResult[];
  /** Gives the time, so that a long batch of writes can stop before its caller gives up. */
  clock: (params: object) => number;
  /** Counts tokens for the caller's budget. */
  countTokens: (params: { text: string }) => number;
}

/** The write lock, for a handler that waits before it writes, or has another program write. */
export interface WriteGuard {
  /** Throws if the lock has been lost. */
  confirm(): Promise<void>;
  shareWith(pid: number): void;
}

/** What one operation may ask for. A request without a handler fails as `unsupported`, so a read cannot write. */
export type Handlers = {
  [Kind in keyof Requests]?: (params: Parameters<Requests[Kind]>[0], signal: AbortSignal, guard?: WriteGuard) =>
    ReturnType<Requests[Kind]> | PromiseLike<ReturnType<Requests[Kind]>>;
};

export interface Request { id: number; kind: keyof Requests; params: unknown }
/** Only the journal and the write lock fail with these. core/host/store reads them. */
type JournalFailureCode = 'damaged' | 'denied' | 'diskFull' | 'unusable';
export type FailureCode = 'missing' | 'outside' | 'tooLarge' | 'timeout' | 'conflict' | 'unsupported' | 'other' | JournalFailureCode;
export type Answer = { id: number; value: unknown } | { id: number; failure: { code: FailureCode; message: string } };

export type Message = { start: Call & { protocol: number; memory: Memory } } | { answers: Answer[] };

export interface Reply {
  requests?: Request[];
  result?: Result;
  memory?: Memory;
  error?: { code: 'badInput' | 'badMessage'; message: string };
  log?: string[];
}

/** Thrown by a handler to tell the core why it has no value. */
export class Failure extends Error {
  constructor(readonly code: FailureCode, message: string) {
    super(message);
  }
}

/** The caller's input was wrong, and nothing was done. */
export class BadInput extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
