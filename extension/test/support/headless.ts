// The built module with the real host code, git and gh, but no editor.
import path from 'node:path';
import type { TestContext } from 'node:test';
import { builtFiles, Core } from '../../core/core';
import type { Handlers, Operation, Options, Result } from '../../core/protocol';
import { type ProgramOptions, Programs } from '../../system/programs';
import { writeStore } from '../../system/store';
import { environmentOf, readingHandlers } from '../../system/system';
import { ghFor } from './gh-in-process';
import { record, saveFixture } from './recorder';
import { GIT_ENV, scratch } from './repository';

export const dist = path.resolve('dist');

/** The gh under test. */
export const gh = process.env.TEST_GH ?? path.join(process.env.REVIEW_READER_E2E ?? 'no-programs', 'tools/bin/gh');

/** The developer's own login must never reach a test. */
export function testEnv(extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const clean = Object.entries(process.env).filter(([name]) => !/^(GH_|GITHUB_|NODE_TEST)/.test(name));
  return { ...Object.fromEntries(clean), ...GIT_ENV, PATH: `${path.dirname(gh)}${path.delimiter}${process.env.PATH ?? ''}`, ...extra };
}

export interface RunOptions {
  /** Saves this run under that name, when fixtures are being recorded. */
  fixture?: string;
  options?: Options;
  signal?: AbortSignal;
}

export class Headless {
  readonly log: string[] = [];
  readonly core = new Core({ ...builtFiles(dist), log: (line) => this.log.push(line) });
  readonly programs: Programs;
  nested: string[] = [];
  /** More handlers, made anew for each operation. */
  editor: () => Handlers = () => ({});

  constructor(t: Pick<TestContext, 'after'>, public folders: string[], programs: ProgramOptions = {}) {
    this.programs = new Programs({ ghPath: () => gh, runGh: ghFor(programs), writeGapMs: 0, ...programs, env: testEnv(programs.env) });
    t.after(() => this.core.dispose());
  }

  async run(operation: Operation, input: unknown = {}, { fixture, options, signal }: RunOptions = {}): Promise<Result & { note: string }> {
    const folders = this.folders.map((folder) => ({ name: path.basename(folder), path: folder }));
    const call = { operation, input, options, environment: await environmentOf(folders, this.nested, this.programs.env) };
    const handlers = { ...readingHandlers(this.programs), writeStore, ghWrite: this.programs.ghWrite, ...this.editor() };
    const recorder = fixture ? record(call, this.core.memory, handlers) : undefined;
    const result = await this.core.run(call, recorder?.handlers ?? handlers, signal);
    if (fixture && recorder) saveFixture(fixture, scratch, recorder.recording, await recorder.wholeGraph());
    return { ...result, note: result.notes.join('\n') };
  }
}
