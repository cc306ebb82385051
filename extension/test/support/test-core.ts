// A core that one test hands on to the next. Starting its worker takes longer than most tests do.
import type { TestContext } from 'node:test';
import { builtFiles, Core } from '../../core/core';
import type { Call, Handlers, Result } from '../../core/protocol';

/** A process with much memory is slow to start git. */
const MAX_SPARE_BYTES = 96 << 20;

export class TestCore extends Core {
  private static readonly spare: TestCore[] = [];
  private runs = 0;

  private constructor(dist: string, readonly debugLog: string[]) {
    super({ ...builtFiles(dist), log: (line) => debugLog.push(line) });
  }

  /** It remembers nothing, like the core of a new process. */
  static borrow(t: Pick<TestContext, 'after'>, dist: string): TestCore {
    const core = TestCore.spare.pop() ?? new TestCore(dist, []);
    core.memory = {};
    core.debugLog.length = 0;
    t.after(async () => {
      if (core.runs > 0 || core.memoryBytes > MAX_SPARE_BYTES) await core.dispose();
      else TestCore.spare.push(core);
    });
    return core;
  }

  override async run<Value>(call: Call, handlers: Handlers, signal?: AbortSignal): Promise<Result<Value>> {
    this.runs++;
    try {
      return await super.run(call, handlers, signal);
    } finally {
      this.runs--;
    }
  }
}
