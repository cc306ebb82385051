// Runs git and gh for the core.
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Command, Output, Piece, WriteGuard } from '../core/protocol';
import { Queue } from '../core/waiting';
import { errorCode } from './bytes';
import { locate } from './locate';
import { Pieces } from './pieces';
import { type RunOptions, runProgram } from './process';

const TIMEOUT_MS = 30_000;
/** Beyond this, the core asks for the sizes of the texts and chooses among them. */
const MAX_GIT_OUTPUT_BYTES = 16 << 20;
/** Output that is read in pieces takes no memory, so this only bounds the time. */
const MAX_OUTPUT_IN_PIECES_BYTES = 256 << 20;
const MAX_PARALLEL_READS = 6;
/** GitHub asks for a second between writes. */
const WRITE_GAP_MS = 1000;
/** A read lasts as long as its request, and git is not needed until that is answered. So gh gets the processor to itself while it starts. */
const GH_START_MS = 60;

/** These would colour or trace the output, or point a program at another repository. */
const UNWANTED = ['CLICOLOR_FORCE', 'GH_FORCE_TTY', 'GH_DEBUG', 'DEBUG', 'GH_REPO', 'GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_TRACE'];
const SETTINGS = {
  GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1',
  // Messages in English, no rewriting of the index, and no fetching of what a partial clone lacks.
  LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_TERMINAL_PROMPT: '0',
};

export interface ProgramOptions {
  env?: NodeJS.ProcessEnv;
  /** Asked on every run, as settings change. */
  ghPath?: () => string | undefined;
  gitPath?: () => string | undefined;
  /** Answers in place of a gh process. */
  runGh?: (command: Command, options: RunOptions) => Promise<Output>;
  timeoutMs?: number;
  writeGapMs?: number;
  log?: (line: string) => void;
}

type Extras = Pick<RunOptions, 'maxOutputBytes' | 'sink' | 'onStart' | 'hasWatchdog'>;

export class Programs {
  private readonly pieces = new Pieces();
  private readonly located = new Map<string, string>();
  private readonly reads = new Queue(MAX_PARALLEL_READS);
  private readonly writes = new Queue(1);
  private lastWrite = -Infinity;
  private lastRequest = -Infinity;

  constructor(private readonly options: ProgramOptions = {}) {}

  get env(): NodeJS.ProcessEnv {
    return this.options.env ?? process.env;
  }

  readonly git = async (command: Command, signal?: AbortSignal): Promise<Output> => {
    await setImmediate(); // a request in the same batch goes first
    const wait = this.lastRequest + GH_START_MS - performance.now();
    if (wait > 0) await sleep(wait);
    return this.run(this.options.gitPath?.() || 'git', command, signal, { maxOutputBytes: MAX_GIT_OUTPUT_BYTES });
  };

  readonly gh = (command: Command, signal?: AbortSignal): Promise<Output> => this.reads.run(() => this.runGh(command, signal), signal);

  readonly ghPiece = (params: Command | { rest: number }, signal: AbortSignal): Promise<Piece> => 'rest' in params
    ? this.pieces.next(params.rest)
    : this.pieces.first((sink) => this.reads.run(() => this.runGh(params, signal, { sink, maxOutputBytes: MAX_OUTPUT_IN_PIECES_BYTES }), signal), signal);

  /** A write that has begun is not cancelled: only its answer tells the next call whether it happened. */
  readonly ghWrite = (command: Command, signal: AbortSignal, guard?: WriteGuard): Promise<Output> => this.writes.run(async () => {
    await sleep(Math.max(0, this.lastWrite + (this.options.writeGapMs ?? WRITE_GAP_MS) - performance.now()), undefined, { signal });
    await guard?.confirm();
    try {
      return await this.runGh(command, undefined, { hasWatchdog: true, onStart: (pid) => guard?.shareWith(pid) });
    } finally {
      this.lastWrite = performance.now();
    }
  }, signal);

  private async runGh(command: Command, signal?: AbortSignal, extras?: Extras): Promise<Output> {
    const started = performance.now();
    if (command.args[0] === 'api' && !this.options.runGh) this.lastRequest = started;
    const output = await (this.options.runGh?.(command, this.runOptions(signal)) ?? this.run(this.options.ghPath?.() || 'gh', command, signal, extras));
    this.options.log?.(`gh ${command.args.slice(0, 2).join(' ')}: exit ${output.exitCode} after ${Math.round(performance.now() - started)} ms`);
    return output;
  }

  private runOptions(signal?: AbortSignal): RunOptions {
    const env = { ...Object.fromEntries(Object.entries(this.env).filter(([key]) => !UNWANTED.includes(key.toUpperCase()))), ...SETTINGS };
    return { env, signal, timeoutMs: this.options.timeoutMs ?? TIMEOUT_MS };
  }

  private async run(name: string, command: Command, signal?: AbortSignal, extras?: Extras): Promise<Output> {
    const known = this.located.get(name);
    const program = known ?? await locate(name, this.env);
    this.located.set(name, program);
    try {
      return await runProgram(program, command, { ...this.runOptions(signal), ...extras });
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
      if (!known) throw new Error(`it could not be started in ${command.dir}; does that folder still exist?`, { cause: error });
      this.located.delete(name); // an upgrade may have moved it
      return this.run(name, command, signal, extras);
    }
  }
}
