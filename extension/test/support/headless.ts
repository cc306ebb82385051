// A client for tests: the real toolbox, module, git and gh, but no editor.
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { builtFiles } from '../../core/core';
import type { Call, Environment, Handlers, Operation, Result } from '../../core/protocol';
import { type ProgramOptions, Programs } from '../../system/programs';
import { environmentOf, systemHandlers } from '../../system/system';
import { CHORES, type Job } from '../../toolbox/job';
import { workFor } from '../../toolbox/tool';
import { type Caller, type Client, Toolbox } from '../../toolbox/toolbox';
import { TOOLS } from '../../toolbox/tools';
import { ghFor, usesRealGh } from './gh-in-process';
import { record, saveFixture } from './recorder';
import { GIT_ENV, scratch } from './repository';
import { startGitFromShell } from './small-shell';
import { TestCore } from './test-core';

export const dist = path.resolve('dist');

/** The gh under test. */
export const gh = process.env.TEST_GH ?? path.join(process.env.REVIEW_READER_E2E ?? 'no-programs', 'tools/bin/gh');

/** The developer's own login must never reach a test, nor their home folder, nor their agent's settings, nor the signs of CI, under which gh words its errors differently. */
export function testEnv(extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const clean = Object.entries(process.env).filter(([name]) => !/^(GH_|GITHUB_|NODE_TEST|CLAUDE_|CODEX_|COPILOT_AGENT|CI$|BUILD_NUMBER$|RUN_ID$)/.test(name));
  return { ...Object.fromEntries(clean), ...GIT_ENV, HOME: scratch, USERPROFILE: scratch, PATH: `${path.dirname(gh)}${path.delimiter}${process.env.PATH ?? ''}`, ...extra };
}

export interface RunOptions extends Caller {
  /** Saves this run under that name, when fixtures are being recorded. */
  fixture?: string;
}

const JOBS: Job[] = [...Object.values(TOOLS), ...Object.values(CHORES)];

export class Headless implements Client {
  name = 'editor';
  readonly debugLog: string[];
  readonly core: TestCore;
  readonly toolbox = new Toolbox({ run: (call, handlers, signal) => this.runAndRecord(call, handlers, signal) }, this);
  readonly programs: Programs;
  nested: string[] = [];
  trusted?: string[];
  /** Sets a fake clock, which only a wait moves. */
  now?: number;
  /** Called when a wait has moved the fake clock. */
  onWake: () => void = () => undefined;
  /** More handlers, made anew for each operation. */
  editor: () => Handlers = () => ({});
  nameOf = (tool: string): string => `#${tool}`;
  confirmsWrites = (): boolean => false;

  private readonly system: Handlers;
  private recording?: { operation: Operation; fixture: string };

  constructor(t: Pick<TestContext, 'after'>, public folders: string[], programs: ProgramOptions = {}) {
    this.programs = new Programs({ ghPath: () => gh, runGh: ghFor(programs), writeGapMs: 0, ...programs, env: testEnv(programs.env) });
    this.system = systemHandlers(this.programs);
    this.core = TestCore.borrow(t, dist);
    this.debugLog = this.core.debugLog;
  }

  /** Runs the tool or chore that has this operation. Any other operation may only read. */
  async run(operation: Operation, input: unknown = {}, { fixture, ...caller }: RunOptions = {}): Promise<Result & { note: string }> {
    const job = JOBS.find((known) => known.operation === operation) ?? { operation };
    this.recording = fixture ? { operation: workFor(job, input).operation, fixture } : undefined;
    const result = await this.toolbox.run(job, input, caller);
    return { ...result, note: result.notes.join('\n') };
  }

  async environment(worktree?: string): Promise<Environment> {
    const folders = (worktree ? [worktree] : this.folders).map((folder) => ({ name: path.basename(folder), path: folder }));
    const environment = await environmentOf(folders, this.nested, this.programs.env);
    return { ...environment, ...worktree && { isOtherCheckout: true }, trusted: this.trusted, now: this.now ?? Date.now() };
  }

  sleepUntil(time: number, signal?: AbortSignal): Promise<void> {
    if (this.now === undefined) return sleep(Math.max(time - Date.now(), 0) + 1, undefined, { signal });
    this.now = time;
    this.onWake();
    return Promise.resolve();
  }

  handlers(): Handlers {
    return { ...this.system, ...this.editor() };
  }

  private async runAndRecord<Value>(call: Call, handlers: Handlers, signal?: AbortSignal): Promise<Result<Value>> {
    if (this.recording?.operation !== call.operation) return this.core.run(call, handlers, signal);
    const { fixture } = this.recording;
    // Without the tools' names, so that a new tool changes no fixture.
    const recorder = record({ ...call, environment: { ...call.environment, client: { name: this.name, tools: {} } } }, this.core.memory, handlers);
    const result = await this.core.run<Value>(call, recorder.handlers, signal);
    saveFixture(fixture, scratch, recorder.recording, await recorder.wholeGraph());
    return result;
  }
}

if (!usesRealGh) startGitFromShell();

// Optimising the module costs more than a short test gains from it, so only the hottest code is.
setFlagsFromString('--wasm-tiering-budget=200000000');
/** V8 shares compiled code between workers while any module of the same bytes lives, so each test's worker starts warm. */
export const compiled = new WebAssembly.Module(fs.readFileSync(builtFiles(dist).wasmPath));
